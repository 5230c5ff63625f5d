// The whole text of the messages about command lines, requests and cooks.

#include <hlslc/hlslc.hpp>

#include "tests/cook/fixture.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

// In arguments and in messages, `~/` stands for the folder.
struct Wording : Cook {
  static std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = 0; (at = text.find(from, at)) != text.npos; at += to.size()) text.replace(at, from.size(), to);
    return text;
  }

  // Without its place and severity.
  std::string first_message(const std::string& errors) const {
    const std::string line = replaced(errors.substr(0, errors.find('\n')), path(), "~/");
    return line.substr(line.find(": ", line.find(": ") + 1) + 2);
  }

  std::string of(const std::string& command) const {
    return first_message(
        driver::run_command(driver::split_arguments(replaced("hlslc " + command, "~/", path()))).errors);
  }
  std::string of_cook(const std::string& flags) const {
    return first_message(run(replaced(flags, "~/", path())).errors);
  }
};

TEST_CASE_METHOD(Wording, "a mistaken command line is explained", "[unit]") {
  write("a.hlsl", "void main() {}");
  write("loop.txt", "@" + path("loop.txt"));
  write("wide.txt", std::string("-\0T\0", 4));
  write("cut.txt", "\xFF\xFE\x01\xDC");  // half of a surrogate pair
  const std::pair<const char*, const char*> cases[] = {
      {"-T ps_6_0", "no input file was given; --help shows the usage"},
      {"-T ps_6_0 ~/absent.hlsl", "cannot read '~/absent.hlsl': no such file or folder"},
      {"-T ps_6_0 ~/a.hlsl -Fh ~/a.h -Vn 1st", "'1st' cannot be the name of an array in C"},
      {"-T fx_5_0 ~/a.hlsl -Fh ~/a.h", "an effect has several modules, so it cannot be written as one array"},
      {"-T ps_6_0 ~/a.hlsl -ffile-prefix-map=old", "'-ffile-prefix-map' takes OLD=NEW, not 'old'"},
      {"-T ps_6_0 ~/a.hlsl --compat=glslc",
       "'--compat=glslc' has to be the first argument, and name dxc, glslc, glslang or shadermake"},
      {"-T ms_6_0 ~/a.hlsl",
       "unknown profile 'ms_6_0'; expected a stage (vs, ps, cs, gs, hs, ds, ms, as or lib) and a shader model that has "
       "it, as in 'ps_6_0'"},
      {"-T ps_6_0 ~/a.hlsl -fvk-bind-register x3 0 0 0", "'-fvk-bind-register' takes a register such as t3, not 'x3'"},
      {"-T ps_6_0 ~/a.hlsl -fvk-bind-register t3 0 0 0 -fvk-t-shift 1 0",
       "'-fvk-bind-register' and '-fvk-{b,t,s,u}-shift' cannot be used together"},
      {"-T ps_6_0 ~/a.hlsl -Gec -HV 2021", "'-Gec' needs '-HV 2016'"},
      {"-T ps_6_0 ~/a.hlsl -enable-16bit-types",
       "'-enable-16bit-types' needs shader model 6.2 and '-HV 2018', or later ones"},
      {"-T ps_6_0 ~/a.hlsl -denorm ftz", "'-denorm' needs shader model 6.2 or later"},
      {"--compat=glslc ~/a.hlsl -fshader-stage=pixel",
       "unknown stage 'pixel'; expected vert, frag, comp, geom, tesc, tese, task or mesh"},
      {"--compat=glslc ~/a.hlsl -fshader-stage=frag --target-spv=spv1.7",
       "'--target-spv' takes SPIR-V versions 1.0 to 1.6"},
      {"--compat=glslc ~/a.hlsl", "no stage was given; add one, as in '-fshader-stage=frag'"},
      {"-P ~/a.hlsl ~/a.i", "'-P ~/a.hlsl ~/a.i' would overwrite '~/a.hlsl'; name the output with -Fi"},
      {"-T ps_6_0 ~/a.hlsl -Fo ~/a.hlsl", "writing '~/a.hlsl' would overwrite the input '~/a.hlsl'"},
      {"@~/wide.txt", "'~/wide.txt' holds NUL bytes; if it is UTF-16, save it as UTF-8 or with a byte-order mark"},
      {"@~/cut.txt", "'~/cut.txt' is not the UTF-16 or UTF-32 that its byte-order mark says"},
      {"@~/absent.txt", "cannot read the response file '~/absent.txt': no such file or folder"},
      {"@~/loop.txt", "at '~/loop.txt', response files exceed the limit of 16 deep or 10000 in all"},
  };
  for (const auto& [command, message] : cases) CHECK(of(command) == message);
  const std::string passes = of("-T ps_6_0 ~/a.hlsl --dump-ir=lowr");
  CHECK(passes.substr(0, passes.find(", ")) + passes.substr(passes.rfind(", ")) ==
        "no pass named 'lowr' ran; --dump-ir takes lower, or all");
}

TEST_CASE("a SARIF log describes the rules that its results name", "[unit]") {
  const driver::Result result = compile_text("float2 f(float3 v) { return v; }\nvoid main() { absent; }");
  const nlohmann::json run = nlohmann::json::parse(driver::format_sarif(result.messages))["runs"][0];
  CHECK(run["results"][0]["ruleId"] == "implicit_truncation");
  CHECK(run["results"][1]["ruleId"] == "unknown_name");
  CHECK(run["tool"]["driver"]["rules"] == nlohmann::json::parse(R"([
    {"id": "implicit_truncation", "defaultConfiguration": {"level": "warning"}, "properties": {"flag": "-Wconversion"}},
    {"id": "unknown_name", "defaultConfiguration": {"level": "error"}}])"));
}

TEST_CASE("a fix is given in SARIF by characters, and for other tools by bytes", "[unit]") {
  driver::Result result = compile_text("void main(int a : A) { /* \u00E9 */ if (a = 1) {} }");
  const nlohmann::json run = nlohmann::json::parse(driver::format_sarif(result.messages))["runs"][0];
  CHECK(run["results"][0]["fixes"] == nlohmann::json::parse(R"([{"artifactChanges": [{
    "artifactLocation": {"uri": "test.hlsl"},
    "replacements": [{"deletedRegion": {"startLine": 1, "startColumn": 38, "endColumn": 39},
                      "insertedContent": {"text": "=="}}]}]}])"));
  result.messages.at(0).lists_fix = true;
  CHECK(driver::format_messages(result.messages).ends_with("\nfix-it:\"test.hlsl\":{1:39-1:40}:\"==\"\n"));
}

TEST_CASE("advice is an error only when its group is named", "[unit]") {
  const auto severities = [](std::string_view flags) {
    std::vector<Severity> found;
    const std::string all = format_text("-T ps_6_0 {}", flags);
    for (const driver::Message& message : compile_text("#pragma message \"hello\"\nvoid main() {}", all).messages)
      found.push_back(message.severity);
    return found;
  };
  CHECK(severities("-WX") == std::vector{Severity::Warning});
  CHECK(severities("-WX -Wno-#pragma-messages -W#pragma-messages") == std::vector{Severity::Warning});
  CHECK(severities("-Wno-#pragma-messages").empty());
  CHECK(severities("-Werror=#pragma-messages") == std::vector{Severity::Error});
}

TEST_CASE("a mistaken request to the library is explained", "[library]") {
  CHECK(Compiler().compile({{"-T", "ps_6_0"}}).messages() ==
        "hlslc: error: the request has neither source text nor the name of a file\n");
  CHECK(Result(hlslc_compile(nullptr, nullptr)).messages() ==
        "hlslc: error: the request is null, or its struct_size is not set\n");
  const auto absent = [](const char*) { return std::optional<std::string>(); };
  CHECK(Compiler().compile({{"-T", "ps_6_0", "a.hlsl"}, {}, 0, absent}).messages() ==
        "hlslc: error: cannot read 'a.hlsl'\n");

  Request throwing{{"-T", "ps_6_0"}, "#include \"a.h\""};
  throwing.on_include = [](const char*) -> std::optional<std::string> { throw std::runtime_error("offline"); };
  CHECK(Compiler().compile(throwing).messages() == "hlslc: error: an exception ended the compilation: offline\n");
  throwing.on_include = [](const char*) -> std::optional<std::string> { throw 1; };
  CHECK(Compiler().compile(throwing).messages() == "hlslc: error: an exception ended the compilation\n");
}

TEST_CASE_METHOD(Wording, "a mistaken config is explained", "[cook]") {
  CHECK(of_cook("-o ~/cfg/out") == "cannot make the folder '~/cfg/out': part of the path is not a folder");
  CHECK(first_message(cook::run_cook({}).errors) == "expected 'hlslc cook CONFIG -o FOLDER'");
  CHECK(of_cook("--merge ~/one --watch") == "'--merge' cannot be used with '--shard' or '--watch'");
  CHECK(of_cook("--shard 1/2 --pack") ==
        "a shard has only some of the permutations; ask the merge for packs, headers and blobs");
  const std::pair<const char*, const char*> lines[] = {
      {"-T ps", "a line has to start with the name of a file"},
      {"#if 2", "expected '#ifdef NAME', '#if 0', '#if 1', '#else' or '#endif'"},
      {"src/a.hlsl ps", "expected an option, but found 'ps'"},
      {"src/a.hlsl -T ps --fast=1", "unknown option '--fast'; give the compiler's own with --compilerOptionsSPIRV"},
      {"src/a.hlsl -T ps --compilerOptions fast", "'fast' is not an option of the compiler"},
  };
  for (const auto& [line, message] : lines) {
    write("cfg", line);
    CHECK(of_cook("") == message);
  }
  if (kNamesHaveCase) {
    write("cfg", "src/A.hlsl -T ps");
    CHECK(of_cook("") ==
          "'~/src/A.hlsl' is in another letter case than the file '~/src/a.hlsl'; other tools may not find it");
  } else {
    write("cfg", "src/A.hlsl -T ps");
    counts();
  }
  write("cfg", "");
  CHECK(of_cook("") == "'~/cfg' lists no shaders; add --overwrite to remove those in '~/out'");
  write("cfg", "src/a.hlsl -T ps -o ..");
  CHECK(of_cook("--blobs") == "line 1 of '~/cfg' would put '../a.spirv' outside the output folder");
  write("cfg", "src/a.hlsl -T ps\nsrc/a.hlsl -T ps --compilerOptionsSPIRV -Zi");
  CHECK(of_cook("--blobs") ==
        "line 2 of '~/cfg' gives 'src/a.spirv' a second shader with the same defines; tell them apart with -s");
  CHECK(of_cook("--pack") ==
        "line 2 of '~/cfg' gives the pack a second shader with the same name and defines; tell them apart with -s");
  if (!kNamesHaveCase) return;
  write("lib/BIAS.h", "");
  write("src/a.hlsl", "#include \"Bias.h\"");
  CHECK(of_cook("") == "'Bias.h' could be '~/lib/BIAS.h' or '~/lib/bias.h', which differ only in letter case");
}

TEST_CASE_METHOD(Wording, "a mistaken merge is explained", "[cook]") {
  const auto cook_second = [&](const std::string& flags) {
    remove("two");
    run("--shard 2/2 -o " + path("two ") + flags);
  };
  const std::string both = "--merge ~/one --merge ~/two";
  run("--shard 1/2 -o " + path("one"));
  CHECK(of_cook("--merge ~/src") == "'~/src' is not the output of a shard");
  CHECK(of_cook("--merge ~/one --merge ~/one") == "'~/one' and '~/one' are both shard 1");
  cook_second("-O0");
  CHECK(of_cook(both) == "'~/one' and '~/two' were cooked with different options or versions of hlslc");
  cook_second("-m 6_0");
  CHECK(of_cook(both) == "'~/two' was cooked from another config, or with another -m or -D");
  write("lib/bias.h", "#define BIAS 11");
  cook_second("");
  CHECK(of_cook(both) == "'~/two' was cooked from another '~/lib/bias.h' than the shards before it");
  write("lib/bias.h", "#define BIAS 10");
  cook_second("");
  write("lib/bias.h", "#define BIAS 11");
  CHECK(of_cook(both) == "'~/lib/bias.h' has changed since the shards were cooked");

  write("lib/bias.h", "#define BIAS 10");
  const std::string module = nlohmann::json::parse(read_text(path("one/manifest.json")))["shaders"][0]["module"];
  write("one/" + module, "other bytes");
  CHECK(of_cook(both) == format_text("'~/one/{}' is damaged", module));
  remove("one/" + module);
  CHECK(of_cook(both) == format_text("cannot read '~/one/{}': no such file or folder", module));
  write("one/shard.index", "other bytes");
  CHECK(of_cook(both) == "'~/one/shard.index' is damaged, or from another version of hlslc");
}

}  // namespace
}  // namespace hlslc::testing
