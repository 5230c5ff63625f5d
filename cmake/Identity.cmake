# Writes <build>/build_identity.h on every build: the version, the commit, and a digest of the compiler's sources. The
# file is touched only when it changes.

if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_package(Git QUIET)
  add_custom_target(hlslc_identity
    COMMAND ${CMAKE_COMMAND} -DVERSION=${PROJECT_VERSION} -DGIT=${GIT_EXECUTABLE}
            -DOUTPUT=${PROJECT_BINARY_DIR}/build_identity.h -P ${CMAKE_CURRENT_LIST_FILE}
    BYPRODUCTS ${PROJECT_BINARY_DIR}/build_identity.h COMMENT "Identifying the sources" VERBATIM)
  return()
endif()

cmake_minimum_required(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

function(ask_git answer)
  execute_process(COMMAND ${GIT} ${ARGN} WORKING_DIRECTORY ${root} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(output)
    set(${answer} ${output} PARENT_SCOPE)
  endif()
endfunction()

# `git archive` fills this in.
set(commit "$Format:%H$")
if(commit MATCHES "^[$]")
  set(commit unknown)
endif()
set(count 0)
# Without the test, a copy inside another project's repository would give that project's commit.
if(GIT AND EXISTS ${root}/.git)
  ask_git(commit describe --always --dirty --abbrev=40 --exclude=*)
  ask_git(count rev-list --count HEAD)
endif()

set(patterns backend cmake/spirv-tools driver frontend grammar include ir support tools/cook)
list(TRANSFORM patterns REPLACE ".+" "${root}/\\0/*")
file(GLOB_RECURSE sources ${patterns})
list(FILTER sources INCLUDE REGEX "/[^./][^/]*\\.(cpp|def|h|inc|re|txt|y)$")
set(digests ${VERSION})
foreach(source IN LISTS sources)
  file(SHA1 ${source} digest)
  list(APPEND digests ${digest})
endforeach()
list(SORT digests)
string(SHA1 digest "${digests}")

file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#pragma once
#define HLSLC_VERSION "@VERSION@"
#define HLSLC_COMMIT "@commit@"
#define HLSLC_COMMIT_COUNT @count@
#define HLSLC_SOURCE_DIGEST "@digest@"
]])
