// Runs tests/diagnostics: each file ends with the messages that it gives.

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

size_t offset_of(std::string_view text, uint32_t line, uint32_t column) {
  size_t start = 0;
  while (--line > 0) start = text.find('\n', start) + 1;
  return start + column - 1;
}

// Applying a message's fix must remove that message, and add no syntax error. It may uncover another mistake.
void check_fixes(const TestFile& file, std::string_view flags, const driver::Result& result) {
  for (const driver::Message& message : result.messages) {
    if (message.fix.empty() || !file.path.ends_with(message.file)) continue;
    TestFile fixed = file;
    for (auto edit = message.fix.rbegin(); edit != message.fix.rend(); ++edit) {
      const size_t start = offset_of(file.input, edit->line, edit->column);
      fixed.input.replace(start, offset_of(file.input, edit->end_line, edit->end_column) - start, edit->text);
    }
    const auto count = [&](const driver::Result& outcome, auto is_counted) {
      return std::ranges::count_if(outcome.messages, is_counted);
    };
    const auto is_same = [&](const driver::Message& other) {
      return other.line == message.line && other.text == message.text;
    };
    const auto is_syntax_error = [](const driver::Message& other) { return other.id.ends_with("expected_token"); };
    const driver::Result after = compile_file(fixed, flags);
    INFO("fixing line " << message.line << " gives\n" << driver::format_messages(after.messages));
    CHECK(count(after, is_same) < count(result, is_same));
    CHECK(count(after, is_syntax_error) <= count(result, is_syntax_error));
  }
}

void run_diagnostic_test(const TestFile& file) {
  const std::vector<std::string> runs = file.runs("-T ps_6_0");
  std::string output;
  for (const std::string& flags : runs) {
    const driver::Result result = compile_file(file, flags);
    check_fixes(file, flags, result);
    if (runs.size() > 1) output += "with " + flags + '\n';
    output += driver::format_messages(result.messages) + (result.succeeded ? "compiles\n" : "");
  }
  CHECK(output.find("internal error") == output.npos);
  file.expect_output(output);
}

const FileTests kDiagnosticTests("diagnostics", ".hlsl", run_diagnostic_test);

}  // namespace
}  // namespace hlslc::testing
