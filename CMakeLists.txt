cmake_minimum_required(VERSION 3.22)
project(widrow VERSION 0.1.0 DESCRIPTION "Classical neural networks, fast" LANGUAGES CXX)

option(WIDROW_BUILD_TESTS "Build the tests" OFF)
option(WIDROW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(src)
if(WIDROW_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
