// No way of compiling hands out a module that the validator has not accepted, unless -Vd is given.

#include "tests/cook/fixture.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

// It adds floats with OpIAdd.
constexpr std::string_view kInvalidShader = R"(
  [[vk::ext_instruction(128)]] float add_integers(float a, float b);
  export float twice(float x) { return add_integers(x, x); }
  float4 main(float x : X) : SV_Target { return twice(x); }
  technique11 Plain { pass { SetPixelShader(CompileShader(ps_5_0, main())); } })";

void check_refusal(const std::string& messages) {
  INFO(messages);
  CHECK(messages.find("the generated SPIR-V is invalid: ") != messages.npos);
  CHECK(messages.find("unless the shader's own inline SPIR-V is at fault, this is a bug in hlslc") != messages.npos);
}

TEST_CASE("no command line writes an invalid module", "[unit]") {
  const std::string flags = GENERATE(
      "-T ps_6_0 -Fo", "-T ps_6_0 -Fh", "-T ps_6_0 -Fc", "-T ps_6_0 -fcgl -no-warnings -Fo",
      "-T ps_6_0 -fspv-target-env=vulkan1.4 -Fo", "-T lib_6_3 -fspv-target-env=universal1.5 -Fo", "-T fx_5_0 -Fo",
      "--compat=glslc -fshader-stage=fragment -o", "--compat=glslang -V -D -S frag -e main -o");
  INFO(flags);
  const TemporaryFolder folder;
  std::vector<std::string> arguments = driver::split_arguments("hlslc " + flags);
  arguments.insert(arguments.end(), {folder.path("out"), folder.write("a.hlsl", kInvalidShader)});
  const driver::CommandOutcome outcome = driver::run_command(arguments);
  CHECK(outcome.status == 1);
  check_refusal(outcome.errors);
  CHECK(folder.names() == std::vector<std::string>{"a.hlsl"});
}

TEST_CASE("a compilation returns an invalid module only under -Vd", "[unit]") {
  CHECK(compile_text(kInvalidShader, "-T ps_6_0").module.empty());
  CHECK(compile_text(kInvalidShader, "-T fx_5_0").effect_modules.empty());
  CHECK_FALSE(compile_text(kInvalidShader, "-T ps_6_0 -Vd").module.empty());
  CHECK(compile_text(kInvalidShader, "-T fx_5_0 -Vd").effect_modules.size() == 1);
}

TEST_CASE_METHOD(Cook, "what was cooked under -Vd is not reused without it", "[cook]") {
  write("src/a.hlsl", kInvalidShader);
  write("cfg", GENERATE("src/a.hlsl -T ps", "src/a.hlsl -T fx_5_0"));
  const std::string cache = "--cache " + path("cache");
  CHECK(run(cache + " -Vd").status == 0);
  check_refusal(run(cache).errors);
  remove("out");
  check_refusal(run(cache).errors);
}

}  // namespace
}  // namespace hlslc::testing
