cmake_minimum_required(VERSION 3.25)
project(hlslc VERSION 0.1.0 DESCRIPTION "An HLSL to SPIR-V compiler for Vulkan" LANGUAGES CXX)

option(HLSLC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_INSTALL "Add the rules that install and package hlslc" ${PROJECT_IS_TOP_LEVEL})
option(HLSLC_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)
option(HLSLC_UNITY_BUILD "Compile the sources of each folder together" ON)
option(HLSLC_STATIC_CLI "Link the hlslc program statically where the libraries allow" ON)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Grammar.cmake)
include(cmake/hlslcAddShaders.cmake)

# The whole compiler, which is also the static library.
file(GLOB_RECURSE hlslc_sources CONFIGURE_DEPENDS support/*.cpp ir/*.cpp frontend/*.cpp backend/*.cpp driver/*.cpp)
list(FILTER hlslc_sources EXCLUDE REGEX "/driver/(cli|dxc)/[^/]*$")
add_library(hlslc_core STATIC ${hlslc_sources} ${hlslc_generated_sources})
add_dependencies(hlslc_core hlslc_grammar)
target_include_directories(hlslc_core PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR};${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(hlslc_core PUBLIC $<BUILD_INTERFACE:hlslc_dependencies> $<INSTALL_INTERFACE:${hlslc_spirv_tools}>)
hlslc_compile_by_folder(hlslc_core ${hlslc_sources})
set_source_files_properties(driver/version.cpp PROPERTIES COMPILE_DEFINITIONS HLSLC_VERSION="${PROJECT_VERSION}")

add_executable(hlslc driver/cli/main.cpp)
add_executable(hlslc::hlslc ALIAS hlslc)
target_link_libraries(hlslc PRIVATE hlslc_core)
hlslc_link_for_fast_start(hlslc)

include(cmake/Libraries.cmake)

if(HLSLC_INSTALL)
  include(cmake/Install.cmake)
endif()

if(HLSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
