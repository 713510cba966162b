# A configure that lacks a library names it, and prints the line that installs it.
file(REMOVE_RECURSE ${SCRATCH})
execute_process(
  COMMAND ${CMAKE_COMMAND} -S ${SOURCE} -B ${SCRATCH} -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_DISABLE_FIND_PACKAGE_hwy=ON
  RESULT_VARIABLE status ERROR_VARIABLE complaint OUTPUT_QUIET)
if(status EQUAL 0 OR NOT complaint MATCHES "hwy.*apt-get install [^\n]*libhwy-dev")
  message(FATAL_ERROR "the message was: ${complaint}")
endif()
