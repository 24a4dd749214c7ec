# cmake -DPROGRAM=FILE -DHEADERS=FILES -P bundle_libraries.cmake
# Copies the libraries that a program loads to its folder, but for the C and C++ runtimes. NOTICES.txt there gets the
# licences of their Debian packages, and of those of the headers that were compiled in.
cmake_minimum_required(VERSION 3.25)
cmake_path(GET PROGRAM PARENT_PATH folder)
file(GLOB stale ${folder}/*.so*)
file(REMOVE ${folder}/NOTICES.txt ${stale})
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAM} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

set(patterns ${HEADERS})
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE ${library} ${folder}/${name})
  # A package may list under /lib what is found under /usr/lib.
  string(REGEX REPLACE "^(/usr)?/" "*/" pattern ${library})
  list(APPEND patterns ${pattern})
endforeach()

execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners ERROR_QUIET)
string(REGEX REPLACE ":[^\n]*\n" ";" packages "${owners}")
list(FILTER packages INCLUDE REGEX .)
list(REMOVE_DUPLICATES packages)
if(NOT packages)
  message(WARNING "The licences of the libraries in ${folder} were not found. Add them before you pass it on.")
  return()
endif()

set(notices "The libraries in this folder are Debian's builds, unchanged. `apt-get source PACKAGE` gives their source.\n")
string(REPEAT = 100 rule)
macro(add_notice title path)
  if(EXISTS ${path})
    file(READ ${path} licence)
    string(APPEND notices "\n${rule}\n${title}\n\n${licence}")
  endif()
endmacro()
foreach(package IN LISTS packages)
  add_notice(${package} /usr/share/doc/${package}/copyright)
endforeach()
# Debian's notices refer to these for the full texts.
string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" texts "${notices}")
list(REMOVE_DUPLICATES texts)
foreach(text IN LISTS texts)
  add_notice(${text} ${text})
endforeach()
file(WRITE ${folder}/NOTICES.txt "${notices}")
