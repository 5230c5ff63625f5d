# Compiler and linker settings for every target of the project.

include(CheckCXXSourceCompiles)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

# -O3 takes much longer to build. With a profile, GCC enables most of its optimisations for the hot code anyway.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# One set of objects serves the program and the shared libraries. With hidden symbols that costs the program nothing.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_program(HLSLC_CCACHE ccache)
if(HLSLC_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${HLSLC_CCACHE})
endif()

if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj /permissive- /fp:precise)
  # Conversions that narrow are common and deliberate, and GCC's attributes are only hints.
  add_compile_options(/wd4018 /wd4146 /wd4244 /wd4267 /wd4305 /wd5030)
  # Folded constants must have the same bits on every host.
  add_compile_options("$<IF:$<CXX_COMPILER_ID:Clang>,/clang:-ffp-contract=off,/Zc:preprocessor>")
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:/STACK:8388608>)
  if(HLSLC_WARNINGS_AS_ERRORS)
    add_compile_options(/WX)
  endif()
else()
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
    # The program and the libraries then need no DLL but Windows' own.
    add_link_options(-static LINKER:--stack,8388608 LINKER:--no-insert-timestamp)
  else()
    add_compile_options(-ffunction-sections -fdata-sections)
  endif()
  # Folded constants must have the same bits on every host.
  add_compile_options(-ffp-contract=off)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-fsigned-char)
  endif()
  if(HLSLC_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 reports overlapping copies inside std::string where there are none.
    add_compile_options(-Wno-restrict)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # GCC would clear each tree node with `rep stos`, which is slow to start.
    add_compile_options($<$<CONFIG:Release>:-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign>)
  endif()
  if(APPLE)
    add_link_options(LINKER:-dead_strip)
  else()
    add_link_options(LINKER:--gc-sections)
  endif()
endif()

# A unity build for each folder, since most of a source's compile time goes on headers that its neighbours include too.
function(hlslc_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HLSLC_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  # Left out: sources that configure a library's header with macros, those with the system's headers, and the one that
  # changes with every commit.
  # So is scratch_heap.cpp, which the allocator replaces.
  list(FILTER ARGN EXCLUDE REGEX "/(format|digest|scratch_heap|harness/main|harness/process|platform[a-z_]*|version)\\.cpp$")
  foreach(source IN LISTS ARGN)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# Loading and relocating shared libraries takes longer than compiling a typical shader.
function(hlslc_link_for_fast_start target)
  get_target_property(validator_type ${hlslc_spirv_tools} TYPE)
  if(NOT HLSLC_STATIC_CLI OR WIN32 OR APPLE OR NOT validator_type STREQUAL STATIC_LIBRARY OR
     CMAKE_CXX_FLAGS MATCHES -fsanitize)
    return()
  endif()
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  check_cxx_source_compiles("#include <string>\nint main(int, char** v) { return std::stoi(*v); }" HLSLC_CAN_LINK_STATIC)
  if(HLSLC_CAN_LINK_STATIC)
    target_link_options(${target} PRIVATE -static)
    # Replacing operator new is safe only in a static link, where every library is certain to use the replacement.
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tools/program/allocator.cpp)
  endif()
endfunction()
