# A folder may include only itself and the folders in lower rows, and a public header only other
# public headers.
cmake_minimum_required(VERSION 3.22)

set(rows_from_the_base
  "core"
  "kernels cluster"
  "optimize data"
  "network"
  "distance energy reservoir control"
  "fit"
  "report export"
  "cli python octave")
set(row 0)
foreach(folders IN LISTS rows_from_the_base)
  separate_arguments(folders)
  math(EXPR row "${row} + 1")
  foreach(folder IN LISTS folders)
    set(row_of_${folder} ${row})
  endforeach()
endforeach()

foreach(top src include/widrow cli python octave)
  list(APPEND patterns ${SOURCE}/${top}/*.h ${SOURCE}/${top}/*.cpp ${SOURCE}/${top}/*.cu)
endforeach()
file(GLOB_RECURSE files RELATIVE ${SOURCE} ${patterns})
if(NOT files)
  message(FATAL_ERROR "no sources under ${SOURCE}")
endif()

foreach(file IN LISTS files)
  if(file STREQUAL "include/widrow/widrow.h")  # may gather every public header
    continue()
  endif()
  string(REGEX MATCH "^(src/|include/widrow/)?([^/]+)" ignored ${file})
  set(own ${CMAKE_MATCH_2})
  if(NOT DEFINED row_of_${own})
    message(SEND_ERROR "${file}: give '${own}' a row in tests/project/layering.cmake")
    continue()
  endif()
  file(STRINGS ${SOURCE}/${file} includes REGEX "^ *# *include *(\"|<widrow/)")
  foreach(line IN LISTS includes)
    if(NOT line MATCHES "[\"<](widrow/)?([^/\">]+)/")
      continue()
    endif()
    set(other ${CMAKE_MATCH_2})
    if(other STREQUAL "..")
      message(SEND_ERROR "${file} must name the folder in: ${line}")
    elseif(NOT DEFINED row_of_${other})
      continue()
    elseif(own STREQUAL "python" AND line MATCHES "cli/run.h")
      continue()  # the wheel holds the command too, and starts it through this one function
    elseif(NOT other STREQUAL own AND NOT row_of_${other} LESS row_of_${own})
      message(SEND_ERROR "${file} may not include ${other}, which is not in a lower row")
    elseif(file MATCHES "^include/" AND NOT line MATCHES "[\"<]widrow/")
      message(SEND_ERROR "${file} is public, and may not have a private ${line}")
    endif()
  endforeach()
endforeach()
