# The layering check must object to each of these.
function(expect_refusal file header)
  file(REMOVE_RECURSE ${SCRATCH})
  file(WRITE ${SCRATCH}/${file} "#include ${header}\n")
  execute_process(
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${SCRATCH} -P ${CMAKE_CURRENT_LIST_DIR}/layering.cmake
    RESULT_VARIABLE status ERROR_VARIABLE complaint)
  if(status EQUAL 0 OR NOT complaint MATCHES "${file}")
    message(SEND_ERROR "${file} was allowed to include ${header}")
  endif()
endfunction()

expect_refusal(src/core/upward.cpp "\"widrow/data/table.h\"")
expect_refusal(src/data/sideways.cpp "<widrow/optimize/objective.h>")
expect_refusal(src/data/relative.cpp "\"../fit/fit.h\"")
expect_refusal(include/widrow/data/leaky.h "\"core/zip.h\"")
expect_refusal(src/unlisted/new.cpp "<vector>")
