// States that depend on parameters, statics or earlier passes.

#include <algorithm>

#include "driver/effect/evaluate.h"
#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

Json compile_manifest(std::string_view source, std::string_view flags = "-T fx_2_0") {
  const driver::Result result = compile_text(source, flags);
  require_success(result);
  return Json::parse(result.effect_manifest);
}

// With each parameter at its default.
double value_at_defaults(const Json& manifest, const Json& expression) {
  const auto read = [&](const std::string& name, uint32_t element) {
    const auto is_it = [&](const Json& parameter) { return parameter["name"] == name; };
    const Json& value = std::ranges::find_if(manifest["parameters"], is_it)->at("default").at(element);
    return value.is_boolean() ? value.get<bool>() : value.get<double>();
  };
  return driver::evaluate_expression(expression.dump(), read).value();
}

// The fields of `owner`, by path, with its expressions evaluated.
Json all_fields(const Json& manifest, const Json& owner) {
  Json fields = owner.at("vulkan").flatten();
  const Json expressions = owner.value("vulkan_expressions", Json::object());
  for (const auto& [path, value] : expressions.items()) {
    CHECK_FALSE(fields.contains(path));
    for (size_t i = 0; value.is_array() && i < value.size(); ++i)
      fields[format_text("{}/{}", path, i)] = value_at_defaults(manifest, value[i]);
    if (!value.is_array()) fields[path] = value_at_defaults(manifest, value);
  }
  return fields;
}

TEST_CASE("a state's expression has the value that the same code has as a constant", "[unit]") {
  const std::string expression = GENERATE(
      "mul(m, n)", "mul(u, m)", "mul(m, v)", "mul(mul(m, transpose(m)), m)", "transpose(m)", "determinant(n)", "m * t",
      "normalize(v)", "cross(v, v.zxy + t)", "float3(length(v), distance(v, v.yzx), dot(v, v.zyx))",
      "reflect(v, v.yzx)", "refract(normalize(v), float3(0, 1, 0), t)", "faceforward(v, v.yzx, v)", "lerp(v, v.zyx, t)",
      "smoothstep(-3, 4, v) + step(t, v)", "float4(sin(t), cos(t), tan(t), atan2(t, 2))",
      "float3(asin(t), acos(t), atan(t)) + float3(sinh(t), cosh(t), tanh(t))",
      "float4(exp(t), exp2(t), log(t), log10(t)) + rsqrt(t)", "frac(v * t) + round(v * t) + sign(v) + fmod(v, 1.5)",
      "radians(v) + degrees(t) + mad(v, t, 1)", "float3(any(v < 0), all(v < 0), (bool)i)", "v[i] + m[i - 1][i]",
      "twice + table[i]", "scaled(v)", "lit(t, t, 3)");
  CAPTURE(expression);
  const auto state_with = [&](std::string_view storage, Json& manifest) {
    manifest = compile_manifest(format_text(R"(
      {0} float2x3 m = {{1, 2, 3, 4, 5, 7}};
      {0} float3x3 n = {{2, 0, 1, 3, 5, 1, 4, 1, 6}};
      {0} float2 u = {{3, -1}};
      {0} float3 v = {{1, -2, 3}};
      {0} float t = 0.3;
      {0} int i = 2;
      static float twice = 2 * t;
      static float table[3] = {{1, t, twice + 1}};
      float3 scaled(float3 x) {{ return x * twice; }}
      technique T {{ pass {{ WorldTransform[0] = ({1}); }} }})",
                                            storage, expression));
    const Json& value = manifest["techniques"][0]["passes"][0]["states"][0]["args"][0];
    return value.is_array() ? value : Json::array({value});
  };
  Json manifest;
  const Json folded = state_with("static const", manifest);
  const Json exported = state_with("uniform", manifest);
  REQUIRE(exported.size() == folded.size());
  CHECK(exported.dump().find("parameter") != std::string::npos);
  for (size_t i = 0; i < folded.size(); ++i) {
    REQUIRE(folded[i].is_number());
    CHECK(value_at_defaults(manifest, exported[i]) == Approx(folded[i].get<double>()).epsilon(1e-4).margin(1e-5));
  }
}

TEST_CASE("a field that depends on a parameter becomes an expression with the constant's value", "[unit]") {
  const auto [profile, source] = GENERATE(table<std::string, std::string>({
      {"fx_2_0", "technique T { pass { CullMode = two; FillMode = two; ZEnable = two; ZFunc = (two + 1); } }"},
      {"fx_2_0", "technique T { pass { SrcBlend = (two * 6); DestBlend = two; ColorWriteEnable1 = (two * 9); } }"},
      {"fx_2_0", "technique T { pass { SeparateAlphaBlendEnable = yes; SrcBlend = One; SrcBlendAlpha = Zero; } }"},
      {"fx_2_0", "technique T { pass { TwoSidedStencilMode = yes; StencilPass = Incr; CCW_StencilPass = Decr; } }"},
      {"fx_2_0", "technique T { pass { BlendFactor = (two * 0x10203040); DepthBias = two; MinFilter[1] = two; } }"},
      {"fx_2_0",
       "sampler s = sampler_state { MagFilter = (two + 1); MipFilter = (two - 2); MaxMipLevel = two; "
       "MaxAnisotropy = (two * 20); AddressV = two; BorderColor = two; }; technique T {}"},
      {"fx_5_0", "SamplerState s { Filter = (two * 0x4A); MinLOD = two; MaxLOD = 1; ComparisonFunc = two; };"},
      {"fx_5_0", "BlendState b { BlendEnable[1] = yes; SrcBlend = (two + 3); AlphaToCoverageEnable = yes; };"},
      {"fx_5_0", "DepthStencilState d { DepthEnable = !yes; DepthFunc = two; StencilReadMask = two; };"},
      {"fx_5_0",
       "RasterizerState r { FrontCounterClockwise = yes; DepthClipEnable = !yes; SlopeScaledDepthBias = two; };"
       "technique11 T { pass { SetRasterizerState(r); SetDepthStencilState(NULL, two); } }"},
  }));
  CAPTURE(source);
  const auto fields_with = [&, &profile = profile, &source = source](std::string_view storage) {
    const Json manifest =
        compile_manifest(format_text("{0} int two = 2; {0} bool yes = true; {1}", storage, source), "-T " + profile);
    const Json::json_pointer pass("/techniques/0/passes/0");
    const Json& owner = manifest.contains(pass) ? manifest[pass] : manifest["objects"][1];
    CHECK(owner.contains("vulkan_expressions") == (storage == "uniform"));
    return all_fields(manifest, owner);
  };
  const Json exported = fields_with("uniform");
  const Json folded = fields_with("static");
  const auto number = [](const Json& value) { return value.is_boolean() ? value.get<bool>() : value.get<double>(); };
  for (const auto& [path, value] : folded.items()) {
    CAPTURE(path);
    REQUIRE(exported.contains(path));
    CHECK(number(exported[path]) == Approx(number(value)));
  }
}

TEST_CASE("a Direct3D 9 pass's fields follow the states that earlier passes set", "[unit]") {
  const std::string source_alpha = "/blend/attachments/3/srcAlphaBlendFactor";
  const std::string target = "/blend/attachments/0/dstColorBlendFactor";
  const std::string back = "/depth_stencil/back/passOp";
  // The passes, divided by bars, and the field's value after each. -1 leaves it to the application.
  const auto [passes, path, expected] = GENERATE_COPY(table<std::string, std::string, std::vector<double>>({
      {"SeparateAlphaBlendEnable = true; SrcBlend = SrcAlpha; SrcBlendAlpha = One; | SrcBlend = DestColor; |"
       "SrcBlendAlpha = Zero; | SeparateAlphaBlendEnable = false;",
       source_alpha,
       {1, 1, 0, 4}},
      {"SrcBlendAlpha = Zero; | SrcBlend = SrcAlpha; | SeparateAlphaBlendEnable = true;", source_alpha, {-1, 6, 0}},
      {"SrcBlend = SrcAlpha; | SeparateAlphaBlendEnable = true;", source_alpha, {6, 1}},
      {"SeparateAlphaBlendEnable = true; | SrcBlend = SrcAlpha;", source_alpha, {-1, -1}},
      {"SeparateAlphaBlendEnable = no; | SrcBlend = SrcAlpha; | SrcBlendAlpha = Zero;", source_alpha, {-1, 6, 6}},
      {"SrcBlend = BothSrcAlpha; | DestBlend = One; | SrcBlend = One;", target, {7, 7, 1}},
      {"SrcBlend = BothInvSrcAlpha; | SrcBlend = One;", target, {6, 0}},
      {"TwoSidedStencilMode = true; StencilPass = Incr; CCW_StencilPass = Decr; | StencilPass = Zero; |"
       "CCW_StencilPass = Invert; | TwoSidedStencilMode = false;",
       back,
       {7, 7, 5, 1}},
      {"StencilFunc = Never; | TwoSidedStencilMode = true;", "/depth_stencil/back/compareOp", {0, 7}},
      {"DepthBias = 0.5; | SlopeScaleDepthBias = 0; | DepthBias = 0;", "/rasterization/depthBiasEnable", {1, 1, 0}},
      {"MinFilter[1] = Anisotropic; | MagFilter[1] = Linear; MinFilter[0] = Point; | MinFilter[1] = Linear;",
       "/samplers/s1/anisotropyEnable",
       {1, 1, 0}},
      {"MipFilter[0] = None; | MaxMipLevel[0] = 2; | MipFilter[0] = Linear;", "/samplers/s0/minLod", {0, 0, 2}},
      {"Sampler[0] = <sharp>; | MipFilter[0] = Point;", "/samplers/s0/minLod", {-1, 3}},
      {"Sampler[0] = <sharp>; | MagFilter[0] = Point;", "/samplers/s0/anisotropyEnable", {-1, -1}},
  }));
  CAPTURE(passes);
  std::string source = "bool no = false; sampler sharp = sampler_state { MinFilter = Anisotropic; MaxMipLevel = 3; };";
  source += "technique Other { pass { SeparateAlphaBlendEnable = true; } } technique T { pass {";
  for (const char c : passes) source += c == '|' ? "} pass {" : std::string(1, c);
  const Json manifest = compile_manifest(source + "} }");
  std::vector<double> found;
  for (const Json& pass : manifest["techniques"][1]["passes"]) {
    const Json value = all_fields(manifest, pass).value(path, Json(found.empty() ? -1 : found.back()));
    found.push_back(value.is_boolean() ? value.get<bool>() : value.get<double>());
  }
  CHECK(found == expected);
}

TEST_CASE("a sampler's fields are valid in Vulkan", "[unit]") {
  const Json objects = compile_manifest(R"(
    sampler flat = sampler_state { MipFilter = None; MaxMipLevel = 2; MinFilter = Anisotropic; MaxAnisotropy = 0; };
    sampler far = sampler_state { MipFilter = Anisotropic; MaxMipLevel = 2; MaxAnisotropy = 32; };
    technique T {})")["objects"];
  const Json& flat = objects[1]["vulkan"];
  CHECK((flat["minLod"] == 0 && flat["maxLod"] == 0.25 && flat["maxAnisotropy"] == 1 &&
         flat["anisotropyEnable"] == true));
  const Json& far = objects[2]["vulkan"];
  CHECK(
      (far["minLod"] == 2 && far["maxLod"] == 1000 && far["maxAnisotropy"] == 16 && far["anisotropyEnable"] == false));
}

TEST_CASE("a pass sets samplers by register, and fixed functions by name", "[unit]") {
  Json manifest = compile_manifest(R"(
    texture Sky;
    technique T { pass {
      Sampler[0] = sampler_state { Texture = <Sky>; AddressU = Clamp; };
      Texture[2] = <Sky>; MagFilter[2] = Linear;
      VertexBlend = 2WEIGHTS; FVF = XYZ | TEX1; Wrap15 = U | V; PixelShaderConstant1[3] = {1, 2, 3, 4};
      ColorArg1[0] = Texture | Complement; ColorArg2[0] = AlphaReplicate | Texture; FogColor = float3(0, 0.5, 0);
    } })");
  Json& pass = manifest["techniques"][0]["passes"][0];
  CHECK(nlohmann::json(pass["vulkan"]["samplers"]) == nlohmann::json::parse(R"({
    "s0": {"sampler_object": 2}, "s2": {"texture_object": 1, "magFilter": 1, "anisotropyEnable": false}})"));
  CHECK(manifest["objects"][2]["texture"] == "Sky");
  CHECK(manifest["objects"][2]["vulkan"]["addressModeU"] == 2);
  CHECK(pass["states"][3]["args"][0] == 2);
  CHECK(pass["states"][4]["args"][0] == 0x102);
  CHECK(pass["states"][5]["args"][0] == 3);
  CHECK(pass["states"][7]["args"][0] == 0x12);
  CHECK(pass["states"][8]["args"][0] == 0x22);
  CHECK(pass["states"][9]["args"][0] == Json::array({0, 0.5, 0, 1}));
}

TEST_CASE("a pass's state objects can be assigned", "[unit]") {
  Json manifest = compile_manifest(
      "RasterizerState r { CullMode = NONE; }; technique10 T { pass { RasterizerState = r; DS_StencilRef = 4; } }",
      "-T fx_4_0");
  Json& fields = manifest["techniques"][0]["passes"][0]["vulkan"];
  CHECK(fields["rasterization"]["cullMode"] == 0);
  CHECK(fields["depth_stencil"]["back"]["reference"] == 4);
}

TEST_CASE("a default value may be made from other defaults", "[unit]") {
  Json parameters = compile_manifest(R"(
    const float Turn = 6;
    static float part = Turn / 4;
    float2 Angles = float2(Turn * 2, part);
    float Second = Angles.y + 1;
    technique T {})")["parameters"];
  CHECK(parameters[1]["default"] == Json::array({12, 1.5}));
  CHECK(parameters[2]["default"] == Json::array({2.5}));
}

TEST_CASE("a pixel shader meets the vertex shader that an earlier pass left", "[unit]") {
  Json manifest = compile_manifest(R"(
    float4 place(out float3 normal : NORMAL, out float3 tangent : TANGENT) : POSITION { normal = tangent = 1; return 0; }
    float4 shade(float3 tangent : TANGENT) : COLOR { return tangent.xyzz; }
    technique T { pass { VertexShader = compile vs_3_0 place(); } pass { PixelShader = compile ps_3_0 shade(); } })");
  CHECK(manifest["modules"][0]["outputs"][2]["semantic"] == "TANGENT");
  CHECK(manifest["modules"][1]["inputs"][0]["location"] == manifest["modules"][0]["outputs"][2]["location"]);
}

}  // namespace
}  // namespace hlslc::testing
