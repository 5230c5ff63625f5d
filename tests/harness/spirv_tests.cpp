// Runs tests/spirv: each file says which lines its module's listing has and lacks.

#include <algorithm>

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

// The line with exactly one space around each word.
std::string even_spaces(std::string_view line) {
  std::string text = " ";
  for (const std::string& word : split_words(line)) text += word + ' ';
  return text;
}

// The pattern matches whole words anywhere in the line, and a `*` in it stands for any text.
bool matches(std::string_view line, std::string_view pattern) {
  for (;;) {
    const std::string_view piece = pattern.substr(0, pattern.find('*'));
    const size_t found = line.find(piece);
    if (found == line.npos || piece.size() == pattern.size()) return found != line.npos;
    line.remove_prefix(found + piece.size());
    pattern.remove_prefix(piece.size() + 1);
  }
}

void check(const Directive& directive, const std::vector<std::string>& lines, std::string& failures) {
  const std::string pattern = even_spaces(directive.value);
  const auto count =
      std::count_if(lines.begin(), lines.end(), [&](const std::string& line) { return matches(line, pattern); });
  const bool holds = directive.name == "lacks"    ? count == 0
                     : directive.argument.empty() ? count > 0
                                                  : count == std::stoi(directive.argument);
  if (!holds) failures += format_text("line {}: {} lines match '{}'\n", directive.line, count, directive.value);
}

// Leaves out embedded source lines with `// has` or `// lacks`, which would match their own patterns.
std::vector<std::string> instruction_lines(std::string_view listing) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(listing)) {
    if (line.find("// has") == line.npos && line.find("// lacks") == line.npos) lines.push_back(even_spaces(line));
  }
  return lines;
}

void run_spirv_test(const TestFile& file) {
  std::vector<Directive> directives = file.directives({"flags", "has", "lacks"});
  REQUIRE(!file.directives({"has", "lacks"}).empty());
  if (directives.front().name != "flags") directives.insert(directives.begin(), {"flags", "", "-T ps_6_0"});
  for (auto next = directives.begin(); next != directives.end();) {
    INFO("with " << next->value);
    const driver::Result result = compile_file(file, next->value);
    require_success(result);
    const std::vector<std::string> lines = instruction_lines(result.listing);
    std::string failures;
    for (++next; next != directives.end() && next->name != "flags"; ++next) check(*next, lines, failures);
    if (!failures.empty()) FAIL_CHECK(result.listing << failures);
  }
}

const FileTests kSpirvTests("spirv", ".hlsl", run_spirv_test);

}  // namespace
}  // namespace hlslc::testing
