// Runs tests/reflection: each file ends with its reflection, as JSON or as a C++ header, whichever its flags ask for.

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

void run_reflection_test(const TestFile& file) {
  const driver::Result result = compile_file(file, file.value_of("flags"));
  require_success(result);
  const std::string output = result.reflection + result.reflection_header;
  REQUIRE(!output.empty());
  file.expect_output(output);
}

const FileTests kReflectionTests("reflection", ".hlsl", run_reflection_test);

}  // namespace
}  // namespace hlslc::testing
