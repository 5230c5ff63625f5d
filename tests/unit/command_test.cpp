#include "driver/command.h"

#include <nlohmann/json.hpp>

#include "driver/options/flag_parser.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kTintedShader = R"(#include "my lib/Tint$.hlsli"
#pragma pack_matrix(row_major)
cbuffer Frame { float4x4 transform; };
float4 main(float4 colour : COLOR) : SV_Target { return TINT(mul(transform, colour)); }
)";

struct Project : TemporaryFolder {
  Project() {
    write("a.hlsl", kTintedShader);
    write("my lib/Tint$.hlsli", "#define TINT(c) ((c) * 0.5)\n");
  }

  // `~` stands for the folder.
  driver::CommandOutcome run(std::string_view text) const {
    Names arguments{"hlslc", "--color=never"};
    for (std::string& argument : driver::split_arguments(text)) {
      if (const size_t at = argument.find("~/"); at != argument.npos) argument.replace(at, 2, path());
      arguments.push_back(argument);
    }
    return driver::run_command(arguments);
  }

  std::string output_of(std::string_view text) const {
    const driver::CommandOutcome outcome = run(text);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  std::string read(std::string_view name) const { return read_text(path(name)); }
};

TEST_CASE_METHOD(Project, "one run writes every output") {
  CHECK(
      output_of(
          "-T ps_6_0 ~/a.hlsl -Fo ~/a.spv -Fc ~/a.txt -Fh ~/a.h -Vn code -MD --reflect ~/a.json --reflect-header ~/r.h")
          .empty());
  CHECK(read("a.spv").starts_with("\x03\x02\x23\x07"));
  CHECK(read("a.spv") == output_of("-T ps_6_0 ~/a.hlsl -Fo -"));
  CHECK(read("a.txt") == output_of("-T ps_6_0 ~/a.hlsl"));
  CHECK(read("a.h").starts_with("const unsigned char code[] = {\n  0x03, 0x02, 0x23, 0x07,"));
  CHECK(read("a.d") == format_text("{0}a.spv: \\\n  {0}a.hlsl \\\n  {0}my\\ lib/Tint$$.hlsli\n", path()));
  CHECK(read("a.json").find("\"transform\"") != std::string::npos);
  CHECK(read("r.h").find("static_assert") != std::string::npos);
}

TEST_CASE_METHOD(Project, "a failure leaves every output as it was") {
  write("a.spv", "old");
  write("bad.hlsl", "#error no");
  const Names before = names();
  CHECK(run("-T ps_6_0 ~/bad.hlsl -Fo ~/a.spv -Fc ~/a.txt -MD").status == 1);
  const driver::CommandOutcome unwritable = run("-T ps_6_0 ~/a.hlsl -Fo ~/a.spv -Fc ~/absent/a.txt");
  CHECK(unwritable.status == 1);
  CHECK(unwritable.errors ==
        format_text("hlslc: error: cannot write '{}absent/a.txt': no such file or folder\n", path()));
  CHECK(run("-T ps_6_0 ~/a.hlsl -Fh ~/a.h -Vn \"x; int y\"").status == 1);
  CHECK(run("-T ps_6_0 ~/ -Fo ~/a.spv").errors.ends_with("it is a folder\n"));
  CHECK(names() == before);
  CHECK(read("a.spv") == "old");
}

TEST_CASE_METHOD(Project, "preprocessed text compiles to the same bytes") {
  output_of("-P ~/a.hlsl");
  CHECK(output_of("-T ps_6_0 ~/a.i -Fo -") == output_of("-T ps_6_0 ~/a.hlsl -Fo -"));
}

TEST_CASE_METHOD(Project, "a prefix map makes debug information the same in any folder") {
  const std::string_view command = "-T ps_6_0 -Zi -ffile-prefix-map=~/=src/ ~/a.hlsl -Fo -";
  const std::string module = output_of(command);
  CHECK(module.find("src/a.hlsl") != module.npos);
  CHECK(module == Project().output_of(command));
}

TEST_CASE_METHOD(Project, "an include in the wrong case is found if only one file fits") {
  write("b.hlsl", "#include \"MY LIB/tint$.hlsli\"\nTINT(1)");
  const driver::CommandOutcome found = run("-WX -P ~/b.hlsl -Fi -");
  CHECK(found.output.find("0.5") != std::string::npos);
  CHECK(found.errors.find("warning: 'MY LIB/tint$.hlsli' is in another letter case") != std::string::npos);
  write("My Lib/TINT$.hlsli", "");
  CHECK(run("-P ~/b.hlsl -Fi -").errors.find("differ only in letter case") != std::string::npos);
}

TEST_CASE_METHOD(Project, "messages come in each format, and the user's text stays text") {
  write("b é.hlsl", "/*é*/ #error \"\x1B[2J\xFF\n");
  const std::string command = "-P -ffile-prefix-map=~/= \"~/b é.hlsl\" ";
  CHECK(run(command + "--diagnostics-format=msvc").errors ==
        "b é.hlsl(1,9): error: #error \"<1B>[2J<FF>\n    1 | /*é*/ #error \"<1B>[2J<FF>\n      |        ^~~~~\n");
  CHECK(run(command + "--color=always").errors.starts_with("\x1B[1mb é.hlsl:1:9: \x1B[0m\x1B[1;31merror: "));

  CHECK(run(command + "--diagnostics-format=sarif -Fe ~/log").errors.empty());
  const nlohmann::json result = nlohmann::json::parse(read("log"))["runs"][0]["results"][0];
  CHECK(result["message"]["text"].get<std::string>() == "#error \"\x1B[2J\uFFFD");
  const nlohmann::json& place = result["locations"][0]["physicalLocation"];
  CHECK(place["artifactLocation"]["uri"].get<std::string>() == "b%20%C3%A9.hlsl");
  CHECK(place["region"]["startColumn"].get<int>() == 8);
}

TEST_CASE_METHOD(Project, "a long line is shown only around the error") {
  write("b.hlsl", "#define F(a) a\n" + std::string(100'000, ' ') + "F(1, 2)" + std::string(100'000, ';'));
  const std::string errors = run("-P ~/b.hlsl").errors;
  CHECK(errors.size() < 1000);
  CHECK(errors.find("F(1, 2);;") != errors.npos);
}

TEST_CASE_METHOD(Project, "the compiler can be watched at work") {
  CHECK(output_of("-T ps_6_0 ~/a.hlsl --dump-ir=lower --verify-ir").starts_with("// after lower\n"));
  CHECK(run("-T ps_6_0 ~/a.hlsl --dump-ir=nothing").errors.starts_with("hlslc: error: no pass named 'nothing' ran"));
  CHECK(run("-T ps_6_0 ~/a.hlsl --time").errors.starts_with("preprocess "));
  CHECK(output_of("--help").starts_with("Usage: hlslc"));
}

}  // namespace
}  // namespace hlslc::testing
