# Generates the scanner and the parser into <build>/grammar, and lists them in hlslc_generated_sources. A source archive
# has them ready in grammar/generated, from `cmake -DOUTPUT=FOLDER -P Grammar.cmake`.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH hlslc_root)
set(hlslc_re2c_flags -W -Werror --bit-vectors --no-generation-date --no-version)
set(hlslc_bison_flags -Wall -Werror --header=tokens.h --output=parser.cpp)

if(CMAKE_SCRIPT_MODE_FILE)
  file(MAKE_DIRECTORY ${OUTPUT})
  execute_process(COMMAND re2c ${hlslc_re2c_flags} --no-debug-info ${hlslc_root}/grammar/scanner.re -o scanner.cpp
                  WORKING_DIRECTORY ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND bison ${hlslc_bison_flags} --no-lines ${hlslc_root}/grammar/parser.y
                  WORKING_DIRECTORY ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
  return()
endif()

set(hlslc_grammar_output ${PROJECT_BINARY_DIR}/grammar)
file(MAKE_DIRECTORY ${hlslc_grammar_output})
set(hlslc_generated_sources scanner.cpp parser.cpp tokens.h)
list(TRANSFORM hlslc_generated_sources PREPEND ${hlslc_grammar_output}/)
add_custom_target(hlslc_grammar DEPENDS ${hlslc_generated_sources})

if(EXISTS ${hlslc_root}/grammar/generated)
  file(COPY ${hlslc_root}/grammar/generated/ DESTINATION ${hlslc_grammar_output})
  return()
endif()

find_package(BISON 3.8 REQUIRED)
find_program(HLSLC_RE2C re2c REQUIRED)

add_custom_command(
  OUTPUT ${hlslc_grammar_output}/scanner.cpp
  COMMAND ${HLSLC_RE2C} ${hlslc_re2c_flags} grammar/scanner.re -o ${hlslc_grammar_output}/scanner.cpp
  DEPENDS ${PROJECT_SOURCE_DIR}/grammar/scanner.re
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)

add_custom_command(
  OUTPUT ${hlslc_grammar_output}/parser.cpp ${hlslc_grammar_output}/tokens.h
  COMMAND ${BISON_EXECUTABLE} ${hlslc_bison_flags} ${PROJECT_SOURCE_DIR}/grammar/parser.y
  DEPENDS ${PROJECT_SOURCE_DIR}/grammar/parser.y
  WORKING_DIRECTORY ${hlslc_grammar_output}
  VERBATIM)
