// Draws effects with the example host, which knows nothing of them but their manifests.

#include <cmath>

#include "driver/command.h"
#include "examples/effect_host/player.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

using example::Pixel;
using Rgba = std::array<float, 4>;

constexpr Pixel kUntouched{0, 0, 0, 0};
constexpr Pixel kRed{255, 0, 0, 255};
constexpr Pixel kGreen{0, 255, 0, 255};
constexpr Pixel kBlue{0, 0, 255, 255};

constexpr std::string_view kDirect3d9Shaders = R"(
  float4 place(float4 position : POSITION, inout float4 colour : COLOR, inout float2 uv : TEXCOORD0) : POSITION {
    return position;
  }
  float4 paint(float4 colour : COLOR) : COLOR { return colour; }
  float4 fill(uniform float4 colour) : COLOR { return colour; }
  #define PLACED VertexShader = compile vs_3_0 place()
  #define PAINTED PLACED; PixelShader = compile ps_3_0 paint()
  #define FILLED(r, g, b, a) PixelShader = compile ps_3_0 fill(float4(r, g, b, a))
  technique Plain { pass { PAINTED; } }
)";

constexpr std::string_view kDirect3d11Shaders = R"(
  struct Surface { float4 position : SV_Position; float4 colour : COLOR; float2 uv : TEXCOORD0; };
  Surface place(Surface vertex) { return vertex; }
  float4 paint(Surface surface) : SV_Target { return surface.colour; }
  #define PLACED SetVertexShader(CompileShader(vs_5_0, place()))
  #define PAINTED PLACED; SetPixelShader(CompileShader(ps_5_0, paint()))
  technique11 Plain { pass { PAINTED; } }
)";

enum class Winding : uint8_t { Clockwise, CounterClockwise };

class Scene {
 public:
  Scene(const std::string& manifest, uint32_t width, uint32_t height) { open(manifest, width, height); }
  explicit Scene(std::string_view source, uint32_t width = 1) {
    const bool is_direct3d9 = source.find("technique11") == source.npos;
    const std::string text = std::string(is_direct3d9 ? kDirect3d9Shaders : kDirect3d11Shaders).append(source);
    open(compile(folder_, folder_.write("a.fx", text), is_direct3d9 ? "fx_2_0" : "fx_5_0"), width, 1);
  }

  static std::string compile(const TemporaryFolder& folder, const std::string& source, const std::string& profile) {
    const std::vector<std::string> arguments{"hlslc", "-T", profile, source, "-Fo", folder.path("a.json")};
    const driver::CommandOutcome outcome = driver::run_command(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return folder.path("a.json");
  }

  void set(const std::string& parameter, std::vector<double> scalars) { effect_->set(parameter, std::move(scalars)); }
  void set_texture(const std::string& name, const std::vector<example::Picture>& levels) {
    player_->set_texture(name, levels);
  }

  // Covers the picture, with u from 0 at the left edge to `reach` at the right. Returns all its pixels.
  std::vector<Pixel> draw(const std::string& technique, Rgba colour = {1, 0, 0, 1}, float depth = 0.5,
                          Winding winding = Winding::Clockwise, float reach = 1) {
    std::array<example::Vertex, 3> corners{{{{-2, 2, depth, 1}, colour, {-0.5F * reach, 0.5, 0, 1}},
                                            {{6, 2, depth, 1}, colour, {3.5F * reach, 0.5, 0, 1}},
                                            {{-2, -6, depth, 1}, colour, {-0.5F * reach, 0.5, 0, 1}}}};
    if (winding == Winding::CounterClockwise) std::swap(corners[1], corners[2]);
    player_->draw(example::named(effect_->manifest["techniques"], technique), corners);
    return player_->picture().pixels;
  }

  template <typename... Arguments>
  Pixel pixel(const std::string& technique, Rgba colour = {1, 0, 0, 1}, Arguments... rest) {
    return draw(technique, colour, rest...)[0];
  }

 private:
  void open(const std::string& manifest, uint32_t width, uint32_t height) {
    effect_ = std::make_unique<example::Effect>(manifest);
    player_ = std::make_unique<example::Player>(gpu_, *effect_, width, height);
  }

  TemporaryFolder folder_;
  example::Gpu gpu_;
  std::unique_ptr<example::Effect> effect_;
  std::unique_ptr<example::Player> player_;
};

TEST_CASE("an effect's blend states draw as in Direct3D 9", "[execution]") {
  const auto [states, expected] = GENERATE(table<std::string, Pixel>({
      {"SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha;", {133, 122, 0, 194}},
      {"SrcBlend = BothInvSrcAlpha;", {173, 82, 0, 163}},
      {"SrcBlend = DestColor; DestBlend = Zero;", {51, 0, 0, 102}},
      {"SrcBlend = One; DestBlend = One; BlendOp = RevSubtract;", {0, 204, 0, 153}},
      {"SeparateAlphaBlendEnable = true; DestBlend = One; SrcBlendAlpha = Zero; DestBlendAlpha = Zero;",
       {255, 204, 0, 0}},
      {"SrcBlend = BlendFactor; BlendFactor = 0xFF330000; ColorWriteEnable = Red | Alpha;", {51, 204, 0, 102}},
      {"SrcBlend = <Factor>; DestBlend = (Factor + 1);", {133, 122, 0, 194}},
  }));
  CAPTURE(states);
  Scene scene("int Factor = 5; technique Blend { pass { PAINTED; AlphaBlendEnable = true; " + states + " } }");
  scene.draw("Plain", {0.2F, 0.8F, 0, 1});
  CHECK(scene.pixel("Blend", {1, 0, 0, 0.4F}) == expected);
}

TEST_CASE("an effect's depth states draw as in Direct3D 9", "[execution]") {
  Scene scene(R"(
    technique Behind { pass { PAINTED; ZFunc = Greater; ZWriteEnable = false; } }
    technique Overlay { pass { PAINTED; ZEnable = false; } }
    technique Decal { pass { PAINTED; DepthBias = -0.01; } })");
  scene.draw("Plain", {1, 0, 0, 1}, 0.5);
  CHECK(scene.pixel("Plain", {0, 1, 0, 1}, 0.75F) == kRed);
  CHECK(scene.pixel("Plain", {0, 1, 0, 1}, 0.5F) == kGreen);
  CHECK(scene.pixel("Behind", {0, 0, 1, 1}, 0.25F) == kGreen);
  CHECK(scene.pixel("Behind", {0, 0, 1, 1}, 0.75F) == kBlue);
  CHECK(scene.pixel("Overlay", {1, 0, 0, 1}, 0.9F) == kRed);
  // Neither of those wrote its depth.
  CHECK(scene.pixel("Plain", {0, 1, 0, 1}, 0.6F) == kRed);
  CHECK(scene.pixel("Decal", {0, 1, 0, 1}, 0.52F) == kRed);
  CHECK(scene.pixel("Decal", {0, 1, 0, 1}, 0.505F) == kGreen);
}

TEST_CASE("an effect culls the faces that Direct3D does", "[execution]") {
  const auto [source, draws_clockwise, draws_other] = GENERATE(table<std::string, bool, bool>({
      {"technique T { pass { PAINTED; } }", true, false},
      {"technique T { pass { PAINTED; CullMode = CW; } }", false, true},
      {"technique T { pass { PAINTED; CullMode = None; } }", true, true},
      {"int Mode = 3; technique T { pass { PAINTED; CullMode = <Mode>; } }", true, false},
      {"RasterizerState r { FrontCounterClockwise = true; }; technique11 T { pass { PAINTED; SetRasterizerState(r); } "
       "}",
       false, true},
      {"RasterizerState r[2] { {CullMode = BACK;}, {CullMode = FRONT;} }; int Which = 1;"
       "technique11 T { pass { PAINTED; SetRasterizerState(r[Which]); } }",
       false, true},
  }));
  CAPTURE(source);
  Scene scene(source);
  CHECK((scene.pixel("T", {1, 0, 0, 1}, 0.5F, Winding::Clockwise) == kRed) == draws_clockwise);
  CHECK((scene.pixel("T", {0, 1, 0, 1}, 0.25F, Winding::CounterClockwise) == kGreen) == draws_other);
}

// The red channel of four pixels, with u from 0 to 2, over a texture of two texels.
std::vector<int> sample_row(const std::string& source) {
  Scene scene(source, 4);
  scene.set_texture("Ramp", {{2, 1, {Pixel{40, 0, 0, 255}, Pixel{200, 0, 0, 255}}}, {1, 1, {Pixel{77, 0, 0, 255}}}});
  std::vector<int> reds;
  for (const Pixel& pixel : scene.draw("T", {}, 0.5, Winding::Clockwise, 2)) reds.push_back(pixel[0]);
  return reds;
}

TEST_CASE("an effect's samplers read as in Direct3D 9", "[execution]") {
  const auto [states, pass, expected] = GENERATE(table<std::string, std::string, std::vector<int>>({
      {"", "", {40, 200, 40, 200}},
      {"AddressU = Clamp;", "", {40, 200, 200, 200}},
      {"AddressU = Mirror;", "", {40, 200, 200, 40}},
      {"AddressU = Border; BorderColor = 0xFFFFFFFF;", "", {40, 200, 255, 255}},
      {"MinFilter = Linear; MagFilter = Linear;", "", {80, 160, 80, 160}},
      {"MipFilter = Point; MaxMipLevel = 1;", "", {77, 77, 77, 77}},
      {"MipFilter = None; MaxMipLevel = 1;", "", {40, 200, 40, 200}},
      {"MipFilter = Point; MipMapLodBias = <One>;", "", {77, 77, 77, 77}},
      {"AddressU = Clamp;", "AddressU[2] = Mirror;", {40, 200, 200, 40}},
  }));
  CAPTURE(states, pass);
  // Pixels' centres are at whole numbers, so the offset puts each sample a quarter of the way into its texel.
  CHECK(sample_row("texture Ramp; float One = 1; sampler s : register(s2) = sampler_state { Texture = <Ramp>; " +
                   states +
                   "}; float4 read(float2 uv : TEXCOORD0) : COLOR { return tex2D(s, uv + float2(0.125, 0)); }"
                   "technique T { pass { PLACED; PixelShader = compile ps_3_0 read(); " +
                   pass + " } }") == expected);
}

TEST_CASE("an effect's state objects draw as in Direct3D 11", "[execution]") {
  CHECK(sample_row(R"(
    Texture2D Ramp;
    SamplerState s { Filter = MIN_MAG_MIP_POINT; };
    float4 read(Surface surface) : SV_Target { return Ramp.Sample(s, surface.uv); }
    technique11 T { pass { PLACED; SetPixelShader(CompileShader(ps_5_0, read())); } })") ==
        std::vector{40, 200, 200, 200});

  Scene scene(R"(
    BlendState Add { BlendEnable[0] = true; DestBlend = ONE; };
    DepthStencilState Always { DepthFunc = ALWAYS; };
    technique11 Added { pass { PAINTED; SetBlendState(Add, 0, 0xFFFFFFFF); SetDepthStencilState(Always, 0); } })");
  scene.draw("Plain");
  CHECK(scene.pixel("Plain", {0, 1, 0, 1}) == kRed);
  CHECK(scene.pixel("Added", {0, 1, 0, 0}) == Pixel{255, 255, 0, 0});
}

TEST_CASE("an effect's pixel shader reads w from SV_Position, as in Direct3D", "[execution]") {
  Scene scene(R"(
    float4 recede(float4 position : POSITION) : SV_Position { return 5 * position; }
    float4 distance_of(float4 position : SV_Position) : SV_Target { return position.w / 25; }
    technique11 T { pass { VertexShader = compile vs_5_0 recede(); PixelShader = compile ps_5_0 distance_of(); } })");
  CHECK(scene.pixel("T") == Pixel{51, 51, 51, 51});
}

TEST_CASE("a pass keeps what the passes before it set", "[execution]") {
  Scene scene(R"(
    technique Masked {
      pass { PLACED; FILLED(1, 0, 0, 1); StencilEnable = true; StencilPass = Replace; StencilRef = 3; }
      pass { FILLED(0, 1, 0, 1); StencilFunc = Equal; AlphaBlendEnable = true; DestBlend = One; }
      pass { FILLED(0, 0, 1, 1); StencilRef = 4; }
    }
    technique Cut {
      pass { PLACED; FILLED(1, 0, 0, 1); AlphaTestEnable = true; AlphaFunc = GreaterEqual; AlphaRef = 128; }
      pass { FILLED(0, 1, 0, 0.4); }
    }
    technique Lowered {
      pass { PLACED; FILLED(0, 0, 1, 0.4); AlphaTestEnable = true; AlphaFunc = Greater; AlphaRef = 128; }
      pass { AlphaRef = 100; }
    })");
  CHECK(scene.pixel("Masked") == Pixel{255, 255, 0, 255});
  CHECK(scene.pixel("Cut") == kRed);
  CHECK(scene.pixel("Lowered") == Pixel{0, 0, 255, 102});
}

TEST_CASE("an alpha test may depend on parameters", "[execution]") {
  const int function = GENERATE(range(1, 9));
  Scene scene(R"(
    bool On = true;
    int Function;
    int Level;
    technique Cut { pass { PAINTED; AlphaTestEnable = <On>; AlphaFunc = <Function>; AlphaRef = <Level>; } })");
  scene.set("Function", {static_cast<double>(function)});
  constexpr std::string_view kPassing[] = {"", "<", "=", "<=", ">", "<>", ">=", "<=>"};
  for (const auto& [level, outcome] : {std::pair(103, '<'), {102, '='}, {101, '>'}}) {
    scene.draw("Plain", {0, 0, 0, 0});
    scene.set("Level", {static_cast<double>(level)});
    CHECK((scene.pixel("Cut", {1, 0, 0, 0.4F}) != kUntouched) ==
          (kPassing[function - 1].find(outcome) != std::string::npos));
  }
  scene.set("On", {0});
  CHECK(scene.pixel("Cut", {0, 1, 0, 1}) == kGreen);
}

TEST_CASE("an effect's parameters reach its shaders in any layout", "[execution]") {
  Scene scene(R"(
    struct Lamp { bool is_on; float2x3 turn; };
    Lamp Lamps[2];
    row_major float2x2 Rows = {0, 0, 0.6, 0};
    float4 lit_up() : COLOR { return float4(Lamps[1].turn._23, Lamps[1].turn._12, Rows._21, Lamps[1].is_on); }
    technique T { pass { PLACED; PixelShader = compile ps_3_0 lit_up(); } })");
  scene.set("Lamps", {0, 0, 0, 0, 0, 0, 0, 1, 0, 0.4, 0, 0, 0, 0.2});
  CHECK(scene.pixel("T") == Pixel{51, 102, 153, 255});
}

TEST_CASE("the lantern's two passes draw, with a shader that a parameter chooses", "[execution]") {
  constexpr uint32_t kSize = 64;
  const double reach = GENERATE(0, 1);
  const TemporaryFolder folder;
  Scene scene(Scene::compile(folder, source_path("shaders/lantern.fx"), "fx_2_0"), kSize, kSize);
  constexpr Pixel kLight{52, 102, 154, 255};
  constexpr Pixel kDark{26, 26, 52, 255};
  scene.set_texture("Tiles", {{2, 2, {kLight, kDark, kDark, kLight}}});
  scene.set("Reach", {reach});
  const std::vector<Pixel> pixels = scene.draw("Lantern");
  double largest_error = 0;
  for (uint32_t y = 0; y < kSize; ++y) {
    for (uint32_t x = 0; x < kSize; ++x) {
      constexpr uint32_t kTile = kSize / 8;
      if (x % kTile == 0 || y % kTile == 0) continue;  // on the edge between two texels
      const double distance = std::hypot(1.0 * x / kSize - 0.625, 1 - 1.0 * y / kSize - 0.375);
      const double glow = std::max(1 - distance / (reach > 0 ? 0.5 : 0.25), 0.0);
      const Pixel& tile = (x / kTile + y / kTile) % 2 == 1 ? kLight : kDark;
      constexpr double kGlow[] = {255, 153, 51};
      for (size_t i = 0; i < 3; ++i) {
        const double expected = std::min(0.5 * tile[i] + glow * kGlow[i], 255.0);
        largest_error = std::max(largest_error, std::fabs(pixels[y * kSize + x][i] - expected));
      }
    }
  }
  CHECK(largest_error < 2);
}

TEST_CASE("a released effect manifest of version 1 draws", "[formats]") {
  const std::string folder = source_path("tests/formats/version_1/cooked/");
  const std::string manifest = example::Json::parse(read_text(folder + "manifest.json"))["shaders"][2]["effect"];
  Scene scene(folder + manifest, 1, 1);
  scene.set_texture("Cloth", {{1, 1, {kRed}}});
  CHECK(scene.pixel("Veiled") == Pixel{102, 153, 0, 194});
}

}  // namespace
}  // namespace hlslc::testing
