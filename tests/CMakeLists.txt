find_package(GTest QUIET)
find_package(rapidcheck QUIET)
widrow_require(test GTest_FOUND rapidcheck_FOUND)
include(GoogleTest)

# widrow_tests(NAME [libraries...]): one test program from the files in tests/NAME.
function(widrow_tests name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(test_${name} ${sources})
  # GoogleTest, Eigen and the JSON library dominate the compile time: parse them once a folder.
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(test_${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_include_directories(test_${name} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_${name} PRIVATE WIDROW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE
    widrow widrow_settings GTest::gtest_main GTest::gmock rapidcheck ${ARGN})
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory(project)
widrow_tests(core)
widrow_tests(data PkgConfig::zlib)
widrow_tests(kernels)
widrow_tests(optimize)
widrow_tests(network)
widrow_tests(fit)
if(UNIX)  # these tests run compilers and interpreters through a shell
  find_library(FANN_LIBRARY doublefann)
  widrow_require(test FANN_LIBRARY)
  widrow_tests(export ${FANN_LIBRARY})
endif()
if(UNIX)  # these tests use pipes, signals and pseudo-terminals
  widrow_tests(cli)
  add_dependencies(test_cli widrow_cli)
  target_compile_definitions(test_cli PRIVATE WIDROW_PROGRAM="$<TARGET_FILE:widrow_cli>")
  widrow_tests(report)
  add_dependencies(test_report widrow_cli)
  target_compile_definitions(test_report PRIVATE WIDROW_PROGRAM_DIR="$<TARGET_FILE_DIR:widrow_cli>")
endif()

add_executable(example_networks ../examples/networks.cpp)
target_compile_options(example_networks PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(example_networks PRIVATE widrow widrow_settings)
add_test(NAME Examples.Networks COMMAND example_networks)
set_tests_properties(Examples.Networks PROPERTIES PASS_REGULAR_EXPRESSION
  "^noise 0.1\nsin.1.5. = 1.0\nreached max_epochs, 10\nfrequency 3.0\n$")
if(WIDROW_BUILD_OCTAVE)
  add_subdirectory(octave)
endif()

add_executable(cpp_interface python/cpp_interface.cpp)
target_compile_options(cpp_interface PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
target_link_libraries(cpp_interface PRIVATE widrow widrow_settings)
