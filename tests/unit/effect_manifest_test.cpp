#include "driver/effect/evaluate.h"
#include "support/json.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

Json manifest_of(std::string_view source, std::string_view flags) {
  const driver::Result result = compile_text(source, flags);
  require_success(result);
  return Json::parse(result.effect_manifest);
}

TEST_CASE("state objects become complete Vulkan fields", "[unit]") {
  Json manifest = manifest_of(R"(
    BlendState Add { BlendEnable[1] = true; SrcBlend = SRC_ALPHA; DestBlend = INV_DEST_COLOR; RenderTargetWriteMask[0] = 3; };
    DepthStencilState Mark { DepthWriteMask = ZERO; StencilEnable = true; BackFaceStencilPass = INCR; };
    RasterizerState Lines { FillMode = WIREFRAME; CullMode = FRONT; DepthBias = 2 * 4; };
    SamplerComparisonState Shadow { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; ComparisonFunc = LESS_EQUAL; BorderColor = float4(1, 1, 1, 1); };
    technique11 T { pass P {
      SetBlendState(Add, float4(0, 0.5, 0, 1), 7);
      SetDepthStencilState(Mark, 9);
      SetRasterizerState(Lines);
    } })",
                              "-T fx_5_0");
  Json& fields = manifest["techniques"][0]["passes"][0]["vulkan"];
  Json& attachments = fields["blend"]["attachments"];
  CHECK(attachments[0]["blendEnable"] == false);
  CHECK(attachments[0]["colorWriteMask"] == 3);
  CHECK(attachments[1]["blendEnable"] == true);
  CHECK(attachments[7]["srcColorBlendFactor"] == 6);
  CHECK(attachments[7]["dstColorBlendFactor"] == 5);
  CHECK(attachments[7]["srcAlphaBlendFactor"] == 1);
  CHECK(fields["blend"]["blendConstants"][1] == 0.5);
  CHECK(fields["multisample"]["sampleMask"] == 7);
  CHECK(fields["depth_stencil"]["depthTestEnable"] == true);
  CHECK(fields["depth_stencil"]["depthWriteEnable"] == false);
  CHECK(fields["depth_stencil"]["back"]["passOp"] == 6);
  CHECK(fields["depth_stencil"]["front"]["passOp"] == 0);
  CHECK(fields["depth_stencil"]["front"]["reference"] == 9);
  CHECK(fields["rasterization"]["polygonMode"] == 1);
  CHECK(fields["rasterization"]["cullMode"] == 1);
  CHECK(fields["rasterization"]["depthBiasConstantFactor"] == 8);
  CHECK(fields["rasterization"]["depthBiasEnable"] == true);
  Json& sampler = manifest["objects"][4]["vulkan"];
  CHECK(sampler["compareEnable"] == true);
  CHECK(sampler["compareOp"] == 3);
  CHECK(sampler["minFilter"] == 1);
  CHECK(sampler["mipmapMode"] == 0);
  CHECK(sampler["addressModeU"] == 2);
  CHECK(sampler["borderColor"] == 4);
}

TEST_CASE("a Direct3D 9 pass has only the fields that it sets", "[unit]") {
  Json manifest = manifest_of("technique T { pass P { ZWriteEnable = false; StencilPass = Replace; CullMode = CCW; } }",
                              "-T fx_2_0");
  CHECK(nlohmann::json(manifest["techniques"][0]["passes"][0]["vulkan"]) == nlohmann::json::parse(R"({
    "depth_stencil": {"depthWriteEnable": false, "front": {"passOp": 2}, "back": {"passOp": 2}},
    "rasterization": {"cullMode": 2, "frontFace": 1}})"));
}

TEST_CASE("a pass's stages meet by semantic and share bindings", "[unit]") {
  Json manifest = manifest_of(R"(
    sampler Height : register(s0);
    sampler Albedo : register(s0);
    float4 place(out float3 normal : Normal, out float4 uv : TEXCOORD1, out float fog : FOG) : POSITION {
      normal = uv = fog = 1;
      return tex2Dlod(Height, 0);
    }
    float4 shade(float fog : FOG0, float2 uv : texcoord1, float3 normal : NORMAL, float unwritten : TEXCOORD3) : COLOR {
      return tex2D(Albedo, uv) * fog + normal.x + unwritten;
    }
    technique T { pass P { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } })",
                              "-T fx_2_0");
  Json& outputs = manifest["modules"][0]["outputs"];
  Json& inputs = manifest["modules"][1]["inputs"];
  CHECK(outputs[2]["location"] == 3);
  CHECK(inputs[1]["location"] == 3);
  CHECK(inputs[0]["location"] == outputs[3]["location"]);
  CHECK(inputs[2]["location"] == outputs[1]["location"]);
  CHECK(inputs[0]["location"] != inputs[2]["location"]);
  CHECK(inputs[3]["used"] == false);
  CHECK(manifest["descriptors"][0]["binding"] == 0);
  CHECK(manifest["descriptors"][1]["binding"] == 1);
}

TEST_CASE("a shader chosen through a table is exported as an expression", "[unit]") {
  Json manifest = manifest_of(R"(
    int Choices[3] = {1, 0, 1};
    int Index;
    float4 fill(uniform float level) : COLOR { return level; }
    PixelShader Shaders[2] = {compile ps_2_0 fill(0), compile ps_2_0 fill(1)};
    technique T { pass P { PixelShader = (Shaders[Choices[Index + 1]]); } })",
                              "-T fx_2_0");
  Json& shader = manifest["techniques"][0]["passes"][0]["shaders"]["pixel"];
  const double first = manifest["parameters"][2]["first_object"];
  for (const int index : {0, 1}) {
    const auto read = [&](const std::string& name, uint32_t element) {
      return name == "Index" ? index : manifest["parameters"][0]["default"][element].get<double>();
    };
    CHECK(driver::evaluate_expression(shader["object"].dump(), read) == first + index);
  }
  CHECK(shader["modules"].size() == 2);
}

TEST_CASE("expressions follow their types, and malformed ones have no value", "[unit]") {
  const auto evaluate = [](std::string_view text) {
    return driver::evaluate_expression(text, [](const std::string&, uint32_t) { return 0.0; });
  };
  CHECK(evaluate(R"({"op": "div", "type": "int", "args": [-7, 2]})") == -3.0);
  CHECK(evaluate(R"({"op": "sub", "type": "uint", "args": [0, 1]})") == 4294967295.0);
  CHECK(evaluate(R"({"op": "not", "type": "bool", "args": [1]})") == 0.0);
  CHECK(evaluate(R"({"table": [5, 6], "element": 1})") == 6.0);
  CHECK(!evaluate(R"({"table": [5, 6], "element": 2})"));
  CHECK(!evaluate(R"({"op": "add", "type": "int", "args": [1]})"));
  CHECK(!evaluate("{"));
}

TEST_CASE("a plain shader's reflection has its sampler states", "[unit]") {
  const driver::Result result = compile_text(R"(
    sampler2D Noise = sampler_state { MipFilter = Linear; AddressU = Mirror; };
    float4 main(float2 uv : TEXCOORD0) : COLOR { return tex2D(Noise, uv); })",
                                             "-T ps_3_0 --reflect unused.json");
  require_success(result);
  Json reflection = Json::parse(result.reflection);
  CHECK(reflection["samplers"][0]["vulkan"]["addressModeU"] == 1);
  CHECK(reflection["samplers"][0]["vulkan"]["mipmapMode"] == 1);
  REQUIRE(reflection["descriptors"].size() == 1);
  CHECK(reflection["descriptors"][0]["descriptor_type"] == "combined_image_sampler");
}

}  // namespace
}  // namespace hlslc::testing
