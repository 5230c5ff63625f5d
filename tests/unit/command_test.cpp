#include "driver/command.h"

#include <filesystem>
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

TEST_CASE_METHOD(Project, "checking the syntax writes nothing") {
  CHECK(output_of("-fsyntax-only ~/a.hlsl").empty());
  const driver::CommandOutcome outcome = run("-fsyntax-only -T ps_6_0 ~/a.hlsl -Fo ~/a.spv -MD");
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.starts_with("hlslc: warning: '-Fo' has no effect with '-fsyntax-only'"));
  CHECK(!std::filesystem::exists(path("a.spv")));
  CHECK(!std::filesystem::exists(path("a.d")));
}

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

TEST_CASE_METHOD(Project, "no output overwrites an input, by any path") {
  namespace fs = std::filesystem;
  write("flags", "-T ps_6_0");
  fs::create_hard_link(path("my lib/Tint$.hlsli"), path("hard"));
  Names paths{"a.hlsl", "flags", "hard"};
  if (kCanMakeSymbolicLinks) {
    fs::create_symlink("a.hlsl", path("soft"));
    fs::create_directory_symlink("my lib", path("linked"));
    paths.insert(paths.end(), {"soft", "linked/Tint$.hlsli", "linked/../a.hlsl"});
  }
  const Names before = names();
  for (const char* flag : {"-Fo", "-Fc", "-Fh", "-Fe", "-MF", "-M -MF", "-P -Fi", "--reflect", "--reflect-header"}) {
    for (const std::string& name : paths) {
      INFO(flag << ' ' << name);
      const std::string text = read(name);
      const driver::CommandOutcome outcome = run(format_text("@~/flags ~/a.hlsl {} ~/{}", flag, name));
      CHECK(outcome.status == 1);
      CHECK(outcome.errors.find(format_text("writing '{}' would overwrite the input '", path(name))) != text.npos);
      CHECK(read(name) == text);
    }
  }
  CHECK(names() == before);
  CHECK(run("-P " + write("a.i", "1")).errors.find("would overwrite the input") != std::string::npos);
}

TEST_CASE_METHOD(Project, "the older form of -P spares a source when its files are swapped") {
  for (int i = 0; i < 2; ++i) output_of("-P ~/b.i ~/a.hlsl");
  CHECK(run("-P ~/a.hlsl ~/b.i").errors.ends_with("a.hlsl'; name the output with -Fi\n"));
  CHECK(read("a.hlsl") == std::string(kTintedShader));
}

TEST_CASE_METHOD(Project, "an effect's modules overwrite nothing, and go nowhere with its manifest") {
  write("e.0.pixel.spv", "float4 pixel() : COLOR { return 1; }");
  write("e.fx", "#include \"e.0.pixel.spv\"\ntechnique T { pass { PixelShader = compile ps_3_0 pixel(); } }");
  const Names before = names();
  CHECK(run("-T fx_2_0 ~/e.fx -Fo ~/e.json").errors.find("would overwrite the input") != std::string::npos);
  CHECK(run("-T fx_2_0 ~/e.fx -Fo ~/f.json -Fc ~/f.0.pixel.spv").errors.ends_with("are the same file\n"));
  if (kCanMakeSymbolicLinks) std::filesystem::create_symlink(kNullDevice, path("null"));
  output_of(format_text("-T fx_2_0 ~/e.fx -Fo {}", kCanMakeSymbolicLinks ? "~/null" : kNullDevice));
  CHECK(names().size() == before.size() + kCanMakeSymbolicLinks);
}

TEST_CASE_METHOD(Project, "two outputs cannot be one file, unless it is a device") {
  Names paths{"out", "my lib/../out"};
  if (kCanMakeSymbolicLinks) {
    std::filesystem::create_symlink("out", path("dangling"));
    std::filesystem::create_directory_symlink(".", path("here"));
    paths.insert(paths.end(), {"here/out", "dangling"});
  }
  for (const std::string& name : paths) {
    CHECK(run(format_text("-T ps_6_0 ~/a.hlsl -Fo ~/out -Fc \"~/{}\"", name)).errors ==
          format_text("hlslc: error: the outputs '{}' and '{}' are the same file\n", path(name), path("out")));
  }
  output_of(format_text("-T ps_6_0 ~/a.hlsl -Fo {0} -Fc {0} -Fe {0}", kNullDevice));
  output_of(format_text("-T ps_6_0 ~/a.hlsl -Fo \"~/{}\"", paths.back()));
  const std::string module = read("out");
  CHECK(module.starts_with("\x03\x02\x23\x07"));
  CHECK(run("-T ps_6_0 -E absent ~/a.hlsl -Fo ~/out -Fe ~/out").errors.ends_with("are the same file\n"));
  CHECK(read("out") == module);
}

TEST_CASE_METHOD(Project, "messages spare a source that a failed run never reached") {
  write("c.hlsl", "#include \"absent.h\"\n#include \"a.hlsl\"");
  CHECK(run("-T ps_6_0 ~/c.hlsl -Fe ~/a.hlsl").status == 1);
  CHECK(read("a.hlsl") == std::string(kTintedShader));
  write("b.hlsl", "#include \"b.hlsl\"\n#include \"a.hlsl\"");
  for (const char* command : {"-T ps_6_0 ~/b.hlsl", "-T wrong ~/a.hlsl", "-T ps_6_0 ~/absent.hlsl"}) {
    INFO(command);
    const std::string errors = run(format_text("{} -Fe ~/a.hlsl", command)).errors;
    CHECK(errors.find("error: ") != errors.npos);
    CHECK(errors.ends_with(format_text("note: '{}' was left as it is, since it may be a source\n", path("a.hlsl"))));
    CHECK(read("a.hlsl") == std::string(kTintedShader));
    CHECK(run(format_text("{} -Fe ~/log", command)).errors.empty());
    CHECK(errors.starts_with(read("log")));
  }
}

#ifndef _WIN32
TEST_CASE_METHOD(Project, "an output to an open descriptor adds to what is there") {
  const std::unique_ptr<FILE, int (*)(FILE*)> log(std::fopen(write("log", "earlier\n").c_str(), "a"), std::fclose);
  output_of(format_text("-T ps_6_0 ~/a.hlsl -Fc /dev/fd/{}", fileno(log.get())));
  CHECK(read("log") == "earlier\n" + output_of("-T ps_6_0 ~/a.hlsl"));
}

TEST_CASE_METHOD(Project, "a Make rule names each link that was followed") {
  write("b.hlsl", "#include \"one.h\"\n#include \"link.h\"\n#include \"my lib/../one.h\"");
  std::filesystem::create_symlink(write("one.h", "#pragma once"), path("link.h"));
  CHECK(output_of("-M -MT b ~/b.hlsl") == format_text("b: \\\n  {0}b.hlsl \\\n  {0}one.h \\\n  {0}link.h\n", path()));
}
#endif

TEST_CASE_METHOD(Project, "an option that has no effect says so") {
  const auto warning_for = [&](std::string_view flags) {
    const driver::CommandOutcome outcome = run(format_text("-T ps_6_0 ~/a.hlsl -WX {}", flags));
    CHECK(outcome.status == 0);
    return outcome.errors.substr(std::min(outcome.errors.find('\''), outcome.errors.size()));
  };
  CHECK(warning_for("-no-legacy-cbuf-layout") == "'-no-legacy-cbuf-layout' has no effect on SPIR-V\n");
  CHECK(warning_for("-Vn code") == "'-Vn' has no effect without '-Fh'\n");
  CHECK(warning_for("-Fi ~/b.i") == "'-Fi' has no effect without '-P'\n");
  CHECK(warning_for("-MT a") == "'-MT' has no effect without '-MD', '-M' or '-MF'\n");
  CHECK(warning_for("-P -Fh ~/a.h") == "'-Fh' has no effect when only preprocessing\n");
  CHECK(warning_for("-P -Fi - -Fo ~/b.i") == "'-Fo' has no effect with '-Fi'\n");
  CHECK(warning_for("-fvk-use-gl-layout -fvk-use-dx-layout") ==
        "'-fvk-use-gl-layout' has no effect with '-fvk-use-dx-layout'\n");
  CHECK(warning_for("-M -P") == "'-P' has no effect with '-M'\n");
  CHECK(warning_for("-Fo - -Cc") == "'-Cc' has no effect without a listing\n");
  CHECK(warning_for("-fspv-debug=tool") == "'-fspv-debug' has no effect with only 'tool' before Vulkan 1.1\n");
  CHECK(warning_for("-Lx -Qunused-arguments").empty());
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

// Elsewhere the file system ignores case.
#ifdef __linux__
TEST_CASE_METHOD(Project, "an include in the wrong case is found if only one file fits") {
  write("b.hlsl", "#include \"MY LIB/tint$.hlsli\"\nTINT(1)");
  const driver::CommandOutcome found = run("-WX -P ~/b.hlsl -Fi -");
  CHECK(found.output.find("0.5") != std::string::npos);
  CHECK(found.errors.find("warning: 'MY LIB/tint$.hlsli' is in another letter case") != std::string::npos);
  write("My Lib/TINT$.hlsli", "");
  CHECK(run("-P ~/b.hlsl -Fi -").errors.find("differ only in letter case") != std::string::npos);
}
#endif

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
