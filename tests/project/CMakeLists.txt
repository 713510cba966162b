foreach(check install layering layering_finds_faults missing_library)
  add_test(NAME Project.${check} COMMAND ${CMAKE_COMMAND}
    -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${check} -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER} -DHAS_PROGRAM=$<TARGET_EXISTS:widrow_cli>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/${check}.cmake)
endforeach()

# Never built from here: the target is how clang-tidy learns of the file.
add_executable(outside_project EXCLUDE_FROM_ALL outside/main.cpp)
target_link_libraries(outside_project PRIVATE widrow)
