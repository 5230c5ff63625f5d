cmake_minimum_required(VERSION 3.25)
project(hlslc VERSION 0.1.0 DESCRIPTION "An HLSL to SPIR-V compiler for Vulkan" LANGUAGES CXX)

option(HLSLC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_STATIC_CLI "Link the hlslc program statically where the libraries allow" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Grammar.cmake)

file(GLOB_RECURSE hlslc_sources CONFIGURE_DEPENDS support/*.cpp ir/*.cpp frontend/*.cpp backend/*.cpp)
file(GLOB hlslc_driver_sources CONFIGURE_DEPENDS driver/*.cpp driver/options/*.cpp)
add_library(hlslc_core STATIC ${hlslc_sources} ${hlslc_driver_sources} ${hlslc_generated_sources})
add_dependencies(hlslc_core hlslc_grammar)
target_include_directories(hlslc_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_link_libraries(hlslc_core PUBLIC hlslc_dependencies)
set_source_files_properties(driver/version.cpp PROPERTIES COMPILE_DEFINITIONS HLSLC_VERSION="${PROJECT_VERSION}")

file(GLOB hlslc_cli_sources CONFIGURE_DEPENDS driver/cli/*.cpp)
add_executable(hlslc ${hlslc_cli_sources})
target_link_libraries(hlslc PRIVATE hlslc_core)
hlslc_link_for_fast_start(hlslc)

if(HLSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
