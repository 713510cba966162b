# widrow_require(GROUP variables...): stops with the line that installs GROUP of packages.txt unless
# every variable is true.
function(widrow_require group)
  foreach(found IN LISTS ARGN)
    if(NOT ${found})
      string(REGEX REPLACE "_(FOUND|INCLUDE_DIR)$" "" name ${found})
      list(APPEND absent ${name})
    endif()
  endforeach()
  if(absent)
    file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/packages.txt lines REGEX "^${group} ")
    list(TRANSFORM lines REPLACE "^${group} " "")
    list(JOIN lines " " packages)
    list(JOIN absent ", " absent)
    message(FATAL_ERROR "Not found, or too old: ${absent}. On Debian or Ubuntu, run\n"
      "  sudo apt-get install ${packages}\n"
      "and elsewhere install the equivalents of those packages.")
  endif()
endfunction()

find_package(Eigen3 3.4 QUIET NO_MODULE)
find_package(nlohmann_json 3.10 QUIET)
find_package(fmt 8 QUIET)
find_package(hwy 1.0 QUIET)
find_package(TBB 2021 QUIET)
find_package(CLI11 2 QUIET)
find_package(Iconv QUIET)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h)
find_path(SPECTRA_INCLUDE_DIR Spectra/GenEigsSolver.h)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp)

# Debian's CMake file for libzip demands its command-line tools; pkg-config does not.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  foreach(library libzip uchardet libutf8proc expat zlib)
    pkg_check_modules(${library} QUIET IMPORTED_TARGET ${library})
  endforeach()
endif()

widrow_require(build Eigen3_FOUND nlohmann_json_FOUND fmt_FOUND hwy_FOUND TBB_FOUND CLI11_FOUND
  Iconv_FOUND RANDOM123_INCLUDE_DIR FAST_FLOAT_INCLUDE_DIR PKG_CONFIG_FOUND libzip_FOUND
  uchardet_FOUND libutf8proc_FOUND expat_FOUND zlib_FOUND PROTOZERO_INCLUDE_DIR
  SPECTRA_INCLUDE_DIR)
