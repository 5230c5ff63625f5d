// Compares hlslc with the C++ compiler on random template programs: both must refuse a program, or both must compute
// the same result. docs/testing.md says how to try other seeds.

#include <cstdlib>
#include <map>
#include <optional>
#include <sstream>

#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"
#include "tests/random/templates/template_program.h"

namespace hlslc::testing {
namespace {

constexpr uint32_t kUsualCount = 500;
constexpr uint32_t kBatchSize = 500;

struct Verdict {
  std::optional<int> result;
  std::string errors;
};

Verdict judge_as_hlsl(const std::string& program) {
  const driver::Result compiled =
      compile_text(join({"#define FUNCTION\ntemplate <typename T> T make() { return (T)0; }", kTemplatePrelude,
                         "namespace program {\n", program, "}\nRWStructuredBuffer<int> output;\n",
                         "[numthreads(1, 1, 1)] void main() { output[0] = program::result(); }\n"}),
                   "-T cs_6_0");
  if (!compiled.succeeded) return {std::nullopt, driver::format_messages(compiled.messages)};
  const size_t store = compiled.listing.find("OpStore");
  const size_t constant = compiled.listing.find("%int_", store);
  REQUIRE(constant < compiled.listing.find('\n', store));
  return {std::stoi(compiled.listing.substr(constant + 5, 12))};
}

// Each program goes in a namespace of its own, and under a file name that is its seed. A static assertion
// instantiates all that the program uses, and checks hlslc's result if it has one. Gives the first error of each
// program that has one.
std::map<uint32_t, std::string> find_errors_as_cpp(const std::map<uint32_t, Verdict>& verdicts) {
  std::string source =
      join({"#define FUNCTION constexpr\ntemplate <typename T> constexpr T make() { return T{}; }", kTemplatePrelude});
  for (const auto& [seed, verdict] : verdicts) {
    source += format_text("#line 1 \"seed{0}\"\nnamespace program{0} {{\n{1}", seed, generate_template_program(seed));
    source += format_text("static_assert(result() {} {}, \"another result\");\n",
                          verdict.result ? "==" : "!=", verdict.result.value_or(-1));
    source += "}\n";
  }
  const TemporaryFolder folder;
  const char* chosen = std::getenv("HLSLC_RANDOM_CXX");
  const std::string command =
      format_text("{} -std=c++14 -fsyntax-only -w '{}' 2> '{}'", chosen ? chosen : HLSLC_CXX_COMMAND,
                  folder.write("programs.cpp", source), folder.path("errors"));
  const bool has_failed = std::system(command.c_str()) != 0;
  std::map<uint32_t, std::string> errors;
  std::istringstream lines(read_text(folder.path("errors")));
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" error: ") == std::string::npos) continue;
    INFO(line);
    REQUIRE(line.starts_with("seed"));
    errors.emplace(std::stoul(line.substr(4)), line);
  }
  INFO(command);
  REQUIRE(has_failed == !errors.empty());
  return errors;
}

}  // namespace

TEST_CASE("random template programs mean what they mean in C++", "[random][templates]") {
  const char* range = std::getenv("HLSLC_RANDOM_SEEDS");
  char* rest = nullptr;
  const auto first = range ? static_cast<uint32_t>(std::strtoul(range, &rest, 10)) : 0;
  const auto count = !range ? kUsualCount : *rest == ':' ? static_cast<uint32_t>(std::strtoul(rest + 1, &rest, 10)) : 1;
  uint32_t ill_formed = 0;
  for (uint32_t start = first; start < first + count; start += kBatchSize) {
    std::map<uint32_t, Verdict> verdicts;
    for (uint32_t seed = start; seed < std::min(start + kBatchSize, first + count); ++seed)
      verdicts[seed] = judge_as_hlsl(generate_template_program(seed));
    std::map<uint32_t, std::string> errors = find_errors_as_cpp(verdicts);
    for (const auto& [seed, verdict] : verdicts) {
      ill_formed += !verdict.result;
      if (errors[seed].empty() == verdict.result.has_value()) continue;
      // GCC may blame a program for another's error in a type that they share.
      errors[seed] = find_errors_as_cpp({{seed, verdict}})[seed];
      if (errors[seed].empty() == verdict.result.has_value()) continue;
      FAIL_CHECK(format_text("seed {}\n{}hlslc: {}\nC++: {}", seed, generate_template_program(seed),
                             verdict.result ? std::to_string(*verdict.result) : verdict.errors,
                             errors[seed].empty() ? "accepts it" : errors[seed]));
    }
  }
  if (range) WARN(format_text("{} of {} programs are ill-formed", ill_formed, count));
  // Agreement would mean little if nearly all were of one kind.
  if (!range) CHECK((ill_formed > count / 10 && ill_formed < count * 2 / 3));
}

}  // namespace hlslc::testing
