// Runs tests/diagnostics: each file ends with the messages that it gives.

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

void run_diagnostic_test(const TestFile& file) {
  const std::vector<std::string> runs = file.runs("-T ps_6_0");
  std::string output;
  for (const std::string& flags : runs) {
    const driver::Result result = compile_file(file, flags);
    if (runs.size() > 1) output += "with " + flags + '\n';
    output += driver::format_messages(result.messages) + (result.succeeded ? "compiles\n" : "");
  }
  CHECK(output.find("internal error") == output.npos);
  file.expect_output(output);
}

const FileTests kDiagnosticTests("diagnostics", ".hlsl", run_diagnostic_test);

}  // namespace
}  // namespace hlslc::testing
