# The libFuzzer targets. `./dev fuzz` builds them in a folder whose every file is compiled with the sanitizers.

add_library(hlslc_fuzz_support OBJECT mutator.cpp shader_input.cpp)
target_link_libraries(hlslc_fuzz_support PUBLIC hlslc_core)
add_custom_target(hlslc_fuzzers)

foreach(name IN ITEMS preprocess compile effect config pack)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE hlslc_fuzz_support)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(hlslc_fuzzers ${name}_fuzzer)
endforeach()
