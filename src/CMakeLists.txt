add_library(widrow SHARED)
add_library(widrow::widrow ALIAS widrow)
set_target_properties(widrow PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_compile_features(widrow PUBLIC cxx_std_20)
target_include_directories(widrow PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(widrow PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json)

widrow_folder(core TBB::tbb PkgConfig::libzip)
target_include_directories(widrow_core SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(widrow_core PRIVATE WIDROW_VERSION="${PROJECT_VERSION}")

widrow_folder(data PkgConfig::uchardet PkgConfig::libutf8proc Iconv::Iconv)
# Many small files that share their headers: one batch builds faster, and inlines the tokeniser.
set_target_properties(widrow_data PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
