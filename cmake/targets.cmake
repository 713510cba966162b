# Settings for everything that this project compiles.
add_library(widrow_settings INTERFACE)
target_include_directories(widrow_settings INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(widrow_settings SYSTEM INTERFACE ${FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(widrow_settings INTERFACE Eigen3::Eigen nlohmann_json::nlohmann_json fmt::fmt)
if(MSVC)
  target_compile_options(widrow_settings INTERFACE /W3 /utf-8 /bigobj)
else()
  # Options are set by designated initialisers, which leave the other fields at their defaults.
  target_compile_options(widrow_settings INTERFACE
    -Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare -fno-math-errno
    $<$<BOOL:${WIDROW_WARNINGS_AS_ERRORS}>:-Werror>)
  # Only the kernels gain from -O3, and the rest compiles much faster without it.
  string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

# widrow_folder(NAME [libraries...]): compiles every source file under src/NAME into libwidrow.
function(widrow_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(widrow_${name} OBJECT ${sources})
  target_include_directories(widrow_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(widrow_${name} PRIVATE widrow_settings ${ARGN})
  target_link_libraries(widrow PRIVATE $<BUILD_INTERFACE:widrow_${name}>)
endfunction()
