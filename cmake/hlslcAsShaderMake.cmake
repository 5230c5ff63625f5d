# Puts hlslc in ShaderMake's place in a project that runs ${SHADERMAKE_PATH}, with no change to that project:
#
#   cmake -DCMAKE_PROJECT_INCLUDE=/usr/lib/cmake/hlslc/hlslcAsShaderMake.cmake ...
#
# ShaderMake keeps its path in a cache variable, which the plain variable below hides.

find_program(HLSLC_PROGRAM hlslc HINTS ${CMAKE_CURRENT_LIST_DIR}/../../../bin ${CMAKE_CURRENT_LIST_DIR}/../../../../bin
             REQUIRED)
get_filename_component(hlslc_program_suffix ${HLSLC_PROGRAM} LAST_EXT)
set(SHADERMAKE_PATH ${CMAKE_BINARY_DIR}/hlslc-shadermake/ShaderMake${hlslc_program_suffix})
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/hlslc-shadermake)
file(CREATE_LINK ${HLSLC_PROGRAM} ${SHADERMAKE_PATH} SYMBOLIC COPY_ON_ERROR)
