# What find_package(widrow) loads. It defines the target widrow::widrow.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(nlohmann_json 3.10)
include(${CMAKE_CURRENT_LIST_DIR}/widrow-targets.cmake)
