# Generates the scanner and the parser into <build>/grammar, and lists them in hlslc_generated_sources.

find_package(BISON 3.8 REQUIRED)
find_program(HLSLC_RE2C re2c REQUIRED)

set(hlslc_grammar_output ${PROJECT_BINARY_DIR}/grammar)
file(MAKE_DIRECTORY ${hlslc_grammar_output})

add_custom_command(
  OUTPUT ${hlslc_grammar_output}/scanner.cpp
  COMMAND ${HLSLC_RE2C} -W -Werror --bit-vectors --no-generation-date --no-version grammar/scanner.re
          -o ${hlslc_grammar_output}/scanner.cpp
  DEPENDS ${PROJECT_SOURCE_DIR}/grammar/scanner.re
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
list(APPEND hlslc_generated_sources ${hlslc_grammar_output}/scanner.cpp)

add_custom_command(
  OUTPUT ${hlslc_grammar_output}/parser.cpp ${hlslc_grammar_output}/tokens.h
  COMMAND ${BISON_EXECUTABLE} -Wall -Werror --header=tokens.h --output=parser.cpp ${PROJECT_SOURCE_DIR}/grammar/parser.y
  DEPENDS ${PROJECT_SOURCE_DIR}/grammar/parser.y
  WORKING_DIRECTORY ${hlslc_grammar_output}
  VERBATIM)
list(APPEND hlslc_generated_sources ${hlslc_grammar_output}/parser.cpp ${hlslc_grammar_output}/tokens.h)

add_custom_target(hlslc_grammar DEPENDS ${hlslc_generated_sources})
