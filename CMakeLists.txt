cmake_minimum_required(VERSION 3.25)
project(hlslc VERSION 0.1.0 DESCRIPTION "An HLSL to SPIR-V compiler for Vulkan" LANGUAGES CXX)

option(HLSLC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_BUILD_FUZZERS "Build the fuzz targets, which need Clang" OFF)
option(HLSLC_INSTALL "Add the rules that install and package hlslc" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
option(HLSLC_UNITY_BUILD "Compile the sources of each folder together" ON)
option(HLSLC_STATIC_CLI "Link the hlslc program statically where the libraries allow" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Grammar.cmake)
include(cmake/Identity.cmake)
include(cmake/Profile.cmake)
include(cmake/hlslcAddShaders.cmake)

file(GLOB_RECURSE hlslc_phase_sources CONFIGURE_DEPENDS support/*.cpp ir/*.cpp frontend/*.cpp backend/*.cpp)
file(GLOB_RECURSE hlslc_driver_sources CONFIGURE_DEPENDS driver/*.cpp backend/reflection/*.cpp tools/cook/*.cpp
  tools/c_library/*.cpp frontend/query/*.cpp)
list(REMOVE_ITEM hlslc_phase_sources ${hlslc_driver_sources})
set(hlslc_include_folders ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/include)

# What every compilation spends its time in.
add_library(hlslc_phases OBJECT ${hlslc_phase_sources} ${hlslc_generated_sources})
add_dependencies(hlslc_phases hlslc_grammar)
target_include_directories(hlslc_phases PRIVATE ${hlslc_include_folders})
target_link_libraries(hlslc_phases PRIVATE hlslc_dependencies)
hlslc_compile_by_folder(hlslc_phases ${hlslc_phase_sources})
# These are called for every token, and so are compiled with their callers.
set_property(SOURCE ${hlslc_grammar_output}/scanner.cpp support/symbol.cpp PROPERTY UNITY_GROUP frontend_preprocess)
set_property(SOURCE ${hlslc_grammar_output}/parser.cpp PROPERTY UNITY_GROUP frontend_syntax)

# The whole compiler, which is also the static library.
add_library(hlslc_core STATIC ${hlslc_driver_sources} $<TARGET_OBJECTS:hlslc_phases>)
target_include_directories(hlslc_core PUBLIC "$<BUILD_INTERFACE:${hlslc_include_folders}>")
target_link_libraries(hlslc_core PUBLIC $<BUILD_INTERFACE:hlslc_dependencies>)
hlslc_compile_by_folder(hlslc_core ${hlslc_driver_sources})
hlslc_optimise_by_profile(hlslc_phases hlslc_core)
add_dependencies(hlslc_core hlslc_identity)

# The language server is in the program, but not in the libraries.
file(GLOB_RECURSE hlslc_lsp_sources CONFIGURE_DEPENDS tools/lsp/*.cpp)
add_executable(hlslc tools/program/main.cpp ${hlslc_lsp_sources})
hlslc_compile_by_folder(hlslc ${hlslc_lsp_sources})
if(HLSLC_WRITE_PROFILE_TO)
  target_compile_options(hlslc PRIVATE -O0)
endif()
add_executable(hlslc::hlslc ALIAS hlslc)
target_link_libraries(hlslc PRIVATE hlslc_core)
hlslc_link_for_fast_start(hlslc)
if(MINGW)
  target_link_options(hlslc PRIVATE -municode)
  # MinGW would give its import library the name of the C library's.
  set_target_properties(hlslc PROPERTIES ARCHIVE_OUTPUT_NAME hlslc_program)
endif()

# For `./dev bench --dxc`.
add_executable(hlslc_floor EXCLUDE_FROM_ALL tests/benchmark/floor.cpp)
target_link_libraries(hlslc_floor PRIVATE hlslc_core)
hlslc_link_for_fast_start(hlslc_floor)

include(cmake/Libraries.cmake)
include(cmake/Layers.cmake)

if(HLSLC_INSTALL)
  include(cmake/Install.cmake)
endif()

if(HLSLC_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()

if(HLSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
