# hlslc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [ENTRY <name>] [DEFINES <name[=value]>...]
#                   [OPTIONS <flag>...] [SUFFIX <text>] [OUTPUT_DIRECTORY <folder>] [EMBED])
#
# Compiles each source before <target> is built, and again when it or any file that it includes changes. See
# docs/building.md.

cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.25)

function(hlslc_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED "PROFILE;ENTRY;SUFFIX;OUTPUT_DIRECTORY" "SOURCES;DEFINES;OPTIONS")
  if(NOT arg_PROFILE OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "expected hlslc_add_shaders(<target> PROFILE <profile> SOURCES <file>... [<option>...])")
  endif()
  if(NOT arg_ENTRY)
    set(arg_ENTRY main)
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY ${target}_shaders)
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE folder)
  list(TRANSFORM arg_DEFINES PREPEND -D)
  string(REGEX REPLACE "_.*" "" stage ${arg_PROFILE})

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY stem)
    set(name "${stem}${arg_SUFFIX}.${stage}")
    if(arg_EMBED)
      string(MAKE_C_IDENTIFIER "g_${name}" variable)
      set(output "${folder}/${name}.h")
      set(output_flags -Fh "${output}" -Vn ${variable})
    else()
      set(output "${folder}/${name}.spv")
      set(output_flags -Fo "${output}")
    endif()
    add_custom_command(
      OUTPUT "${output}"
      COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
      COMMAND hlslc::hlslc -T ${arg_PROFILE} -E ${arg_ENTRY} ${arg_DEFINES} ${arg_OPTIONS} ${output_flags}
              -MD -MF "${output}.d" "${source}"
      DEPENDS "${source}" hlslc::hlslc
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${name}"
      VERBATIM COMMAND_EXPAND_LISTS)
    list(APPEND outputs "${output}")
  endforeach()

  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  # The outputs get their own target, so that this function can be called from another folder than <target>'s.
  string(MD5 key "${outputs}")
  string(SUBSTRING ${key} 0 8 key)
  add_custom_target(${target}_shaders_${key} DEPENDS ${outputs})
  add_dependencies(${target} ${target}_shaders_${key})
  get_target_property(type ${target} TYPE)
  if(arg_EMBED AND NOT type STREQUAL "UTILITY")
    target_include_directories(${target} PRIVATE "${folder}")
  endif()
endfunction()

cmake_policy(POP)
