find_package(Threads REQUIRED)

# docs/testing.md says which tests belong to which platform.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER test_sources EXCLUDE REGEX "^(benchmark|package|fuzz|mock_dxc)/")
if(NOT WIN32)
  list(FILTER test_sources EXCLUDE REGEX "(^|/)windows/")
endif()
set(is_native OFF)
if(CMAKE_CROSSCOMPILING OR WIN32)
  list(FILTER test_sources EXCLUDE REGEX "(^|/)native/|^harness/vulkan/|^random/templates/|_coverage\\.cpp$")
else()
  set(is_native ON)
endif()
list(TRANSFORM test_sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)

add_executable(hlslc_tests ${test_sources})
hlslc_compile_by_folder(hlslc_tests ${test_sources})
set_target_properties(hlslc_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(hlslc_tests PRIVATE hlslc_core Threads::Threads)
target_compile_definitions(hlslc_tests PRIVATE HLSLC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(NOT MSVC)
  # Optimising Catch2's expansions would take most of the build's time.
  target_compile_options(hlslc_tests PRIVATE -O0)
endif()

if(MINGW)
  # MinGW's linker would take over a minute to find the unused sections.
  target_link_options(hlslc_tests PRIVATE LINKER:--no-gc-sections)
endif()

if(HLSLC_HOST_HEADERS)
  file(COPY ${HLSLC_HOST_HEADERS}/catch2 DESTINATION ${PROJECT_BINARY_DIR}/borrowed)
else()
  find_package(Catch2 REQUIRED)
  target_link_libraries(hlslc_tests PRIVATE Catch2::Catch2)
endif()

if(is_native)
  find_package(Vulkan REQUIRED)
  target_link_libraries(hlslc_tests PRIVATE Vulkan::Vulkan)
  # The example host draws the effects.
  file(GLOB host_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/effect_host/*.cpp)
  list(FILTER host_sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(hlslc_effect_host_parts OBJECT ${host_sources})
  target_link_libraries(hlslc_effect_host_parts PUBLIC hlslc_core Vulkan::Vulkan)
  add_executable(hlslc_effect_host ${PROJECT_SOURCE_DIR}/examples/effect_host/main.cpp)
  set_target_properties(hlslc_effect_host PROPERTIES OUTPUT_NAME effect_host RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(hlslc_effect_host PRIVATE hlslc_effect_host_parts)
  target_link_libraries(hlslc_tests PRIVATE hlslc_effect_host_parts)
  add_dependencies(hlslc_tests hlslc_effect_host)
  # The judge of the random template programs and the reflection headers. Clang would stop after 20 errors.
  set_source_files_properties(random/templates/template_tests.cpp native/reflection_header_test.cpp
    PROPERTIES COMPILE_DEFINITIONS
    HLSLC_CXX_COMMAND="${CMAKE_CXX_COMPILER}$<$<CXX_COMPILER_ID:Clang,AppleClang>: -ferror-limit=0>")
else()
  target_compile_definitions(hlslc_tests PRIVATE HLSLC_NO_NATIVE_TESTS)
endif()

# What the tests run and load. Under Wine, one Windows program starts another without help.
add_executable(hlslc_mock_dxc mock_dxc/program.cpp)
add_library(hlslc_mock_dxcompiler SHARED mock_dxc/library.cpp)
set(mock $<TARGET_FILE_DIR:hlslc>/mock_dxc)
set_target_properties(hlslc_mock_dxc PROPERTIES OUTPUT_NAME dxc RUNTIME_OUTPUT_DIRECTORY ${mock}/bin)
set_target_properties(hlslc_mock_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler RUNTIME_OUTPUT_DIRECTORY ${mock}/lib
                      LIBRARY_OUTPUT_DIRECTORY ${mock}/lib)
if(WIN32)
  set_target_properties(hlslc_mock_dxcompiler PROPERTIES PREFIX "")
endif()
add_dependencies(hlslc_tests hlslc hlslc_dxcompiler hlslc_mock_dxc hlslc_mock_dxcompiler)
set(emulator "")
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  target_compile_definitions(hlslc_tests PRIVATE HLSLC_UNDER_QEMU)
  # An emulated program can start only the build machine's programs.
  file(GENERATE OUTPUT ${mock}/bin/dxc CONTENT "#!/bin/sh\nexec ${emulator} $<TARGET_FILE:hlslc_mock_dxc> \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set_target_properties(hlslc_mock_dxc PROPERTIES SUFFIX .emulated)
endif()
set_source_files_properties(harness/process.cpp PROPERTIES COMPILE_DEFINITIONS
                            "HLSLC_BUILT_FOLDER=\"$<TARGET_FILE_DIR:hlslc>\";HLSLC_EMULATOR=\"${emulator}\"")

add_test(NAME hlslc_tests COMMAND hlslc_tests)
