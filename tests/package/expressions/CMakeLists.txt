# Uses hlslc_add_shaders with generator expressions, and with sources of one name. expected.txt lists what a Debug build
# makes.
cmake_minimum_required(VERSION 3.25)
project(expressions NONE)
find_package(hlslc REQUIRED)

add_custom_target(game ALL)
set_target_properties(game PROPERTIES MACROS "FROM_TARGET=1;OTHER" DATA ${PROJECT_BINARY_DIR}/data)

hlslc_add_shaders(game PROFILE ps_6_0 SOURCES day/sky.hlsl night/sky.hlsl)
hlslc_add_shaders(game PROFILE ps_6_0 SOURCES day/sky.hlsl SUFFIX _embedded EMBED)
hlslc_add_shaders(game PROFILE ps_6_0 SOURCES night/sky.hlsl SUFFIX _embedded EMBED)

hlslc_add_shaders(game PROFILE vs_6_$<IF:$<CONFIG:Debug>,0,6> OUTPUT_DIRECTORY $<CONFIG>/shaders
  SOURCES $<$<CONFIG:Debug>:macros.hlsl> $<$<CONFIG:Release>:absent.hlsl;missing.hlsl>
  DEFINES $<$<CONFIG:Debug>:A=1;N> "$<$<CONFIG:Release>:NEVER>" "GREATER(a,b)=a>b" $<TARGET_PROPERTY:game,MACROS>
  OPTIONS "$<$<CONFIG:Debug>:-Zi;-D;FROM_OPTION>" $<$<CONFIG:Release>:-DNEVER>)

hlslc_add_shaders(game PROFILE ps_6_0 SUFFIX _$<LOWER_CASE:$<CONFIG>> OUTPUT_DIRECTORY $<TARGET_PROPERTY:game,DATA>
  SOURCES $<IF:$<CONFIG:Debug>,day/sky.hlsl,absent.hlsl> $<$<CONFIG:Release>:absent.hlsl>)
