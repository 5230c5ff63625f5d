#include "tests/cook/fixture.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kLinkedShader = R"(struct Vertex {
  float4 position : SV_Position;
#if FOG
  float fog : HAZE;
#endif
  float value : VALUE;
};
Vertex vertex() { return (Vertex)1; }
float4 pixel(Vertex input) : SV_Target { return input.value; }
float4 black() : SV_Target { return 0; }
)";

TEST_CASE_METHOD(Cook, "a cook links the permutations that agree on their macros", "[cook][link]") {
  write("a.hlsl", kLinkedShader);
  write("cfg", "a.hlsl -T vs -E vertex -D FOG={0,1}\na.hlsl -T ps -E pixel -D FOG={0,1} -D OTHER={0,1}");
  CHECK(run("--link").errors.empty());
  const auto linked = files_in("out");

  write("cfg", "a.hlsl -T vs -E vertex -D FOG={0,1}\na.hlsl -T ps -E pixel");
  const driver::CommandOutcome outcome = run("--link");
  CHECK(outcome.status == 1);
  CHECK(outcome.errors.find("error: the pixel shader reads 'VALUE' from location 0") != std::string::npos);
  CHECK(outcome.errors.ends_with(
      "note: when linking these permutations:\n  a.hlsl -T vs -E vertex -D FOG=1\n  a.hlsl -T ps -E pixel\n"));
  CHECK(read("manifest.json") == linked.at("manifest.json"));

  // Neither an unchecked cook nor a failed link may let the next one pass as unchanged.
  CHECK(run().status == 0);
  CHECK(run("--link --keep-going").status == 1);
  CHECK(run("--link --keep-going").status == 1);
}

TEST_CASE_METHOD(Cook, "a cook's lines may name their pipelines", "[cook][link]") {
  write("a.hlsl", kLinkedShader);
  write("b.hlsl", "#define FOG 1\n#include \"a.hlsl\"");
  write("cfg", "a.hlsl -T vs -E vertex\nb.hlsl -T ps -E pixel");
  CHECK(run("--link").errors ==
        "hlslc: warning: '--link' found no stages to link; give a pipeline's lines the same '--pipeline NAME'\n");
  write("cfg", "a.hlsl -T vs -E vertex\na.hlsl -T ps -E {pixel,black}");
  CHECK(run("--link").errors ==
        "hlslc: warning: 'a.hlsl' has several entry points for one stage, so it is not linked; name its pipelines with "
        "'--pipeline'\n");
  write("cfg",
        "a.hlsl -T vs -E vertex --pipeline lit --pipeline dark\nb.hlsl -T ps -E black --pipeline dark\na.hlsl -T ps -E "
        "pixel --pipeline lit");
  CHECK(run("--link").errors.empty());
  write("cfg", "a.hlsl -T vs -E vertex --pipeline lit\nb.hlsl -T ps -E pixel --pipeline lit");
  CHECK(run("--link").errors.find("reads 'VALUE' from location 1") != std::string::npos);
  CHECK(error("--link --shard 1/2") ==
        "hlslc: error: '--link' needs every shader of a pipeline, so it cannot be used with shards");
}

}  // namespace
}  // namespace hlslc::testing
