find_package(Catch2 REQUIRED)
find_package(Vulkan REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(package|fuzz)/")
add_executable(hlslc_tests ${test_sources})
hlslc_compile_by_folder(hlslc_tests ${test_sources})
set_target_properties(hlslc_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(hlslc_tests PRIVATE hlslc_core Catch2::Catch2 Vulkan::Vulkan Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(hlslc_tests PRIVATE HLSLC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(hlslc_tests hlslc_dxcompiler)
set_source_files_properties(unit/dxc_library_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            HLSLC_DXC_LIBRARY="$<TARGET_FILE:hlslc_dxcompiler>")
# The judge of the random template programs. Clang would stop after 20 errors.
set_source_files_properties(random/templates/template_tests.cpp PROPERTIES COMPILE_DEFINITIONS
                            HLSLC_CXX_COMMAND="${CMAKE_CXX_COMPILER}$<$<CXX_COMPILER_ID:Clang,AppleClang>: -ferror-limit=0>")
if(NOT MSVC)
  # Optimising Catch2's expansions would take most of the build's time.
  target_compile_options(hlslc_tests PRIVATE -O0)
endif()

add_test(NAME hlslc_tests COMMAND hlslc_tests)
