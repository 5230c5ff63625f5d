# A project that runs ShaderMake, and knows nothing of hlslc.
cmake_minimum_required(VERSION 3.10)
project(uses_shadermake NONE)

add_subdirectory(tool)
file(WRITE ${PROJECT_BINARY_DIR}/shaders.cfg "pbr.hlsl -T ps\n")
add_custom_target(shaders ALL DEPENDS ${SHADERMAKE_PATH}
  COMMAND ${SHADERMAKE_PATH} -p SPIRV -c shaders.cfg -o out --binaryBlob --sourceDir ${PROJECT_SOURCE_DIR}/../../../shaders)
