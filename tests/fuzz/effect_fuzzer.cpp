#include "tests/fuzz/mutator_hooks.h"
#include "tests/fuzz/shader_input.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace hlslc::fuzz;
  require_no_fault(find_fault({data, size}, Job::CompileEffect));
  return 0;
}
