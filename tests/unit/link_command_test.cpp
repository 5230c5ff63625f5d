#include "driver/command.h"
#include "driver/options/flag_parser.h"
#include "support/format.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

struct LinkedPipeline : TemporaryFolder {
  // The messages without their excerpts, and then the exit status. `~/` stands for the folder.
  std::string link(std::string_view text) const {
    std::vector<std::string> arguments{"hlslc", "link", "--color=never", "-ffile-prefix-map=" + path() + "="};
    for (std::string& argument : driver::split_arguments(text))
      arguments.push_back(argument.starts_with("~/") ? path(argument.substr(2)) : argument);
    const driver::CommandOutcome outcome = driver::run_command(arguments);
    std::string lines;
    for (const std::string& line : split_lines(outcome.errors)) {
      if (!line.starts_with(' ')) lines += line + '\n';
    }
    return lines + std::to_string(outcome.status);
  }

  // Each struct's members are on line 2, and the pixel shader reads them as `reads` says.
  std::string link_varyings(std::string_view outputs, std::string_view inputs, std::string_view reads,
                            std::string_view flags = "") const {
    write("v", format_text("struct V {{ float4 p : SV_Position;\n{} }};\nV main() {{ return (V)1; }}", outputs));
    write("p", format_text("struct V {{\n{} }};\nfloat4 main(V v) : SV_Target {{ return {}; }}", inputs, reads));
    return link(format_text("{} -T vs_6_0 ~/v -T ps_6_0 ~/p", flags));
  }

  // Each shader's declarations are on line 1, and it returns the expression after them.
  std::string link_resources(std::string_view vertex, std::string_view vertex_reads, std::string_view pixel,
                             std::string_view pixel_reads) const {
    write("v", format_text("{}\nfloat4 main() : SV_Position {{ return {}; }}", vertex, vertex_reads));
    write("p", format_text("{}\nfloat4 main() : SV_Target {{ return {}; }}", pixel, pixel_reads));
    return link("-T ps_6_0 ~/p -T vs_6_0 ~/v");
  }
};

bool has_text(std::string_view messages, std::string_view wanted) {
  UNSCOPED_INFO(messages);
  return messages.find(wanted) != messages.npos;
}

TEST_CASE_METHOD(LinkedPipeline, "link reports swapped varyings at both declarations", "[link]") {
  constexpr std::string_view kOutputs = "float a : A; float b : B;";
  constexpr std::string_view kSwapped = "float b : b0; float a : A;";
  CHECK(link_varyings(kOutputs, kSwapped, "v.a") ==
        "p:2:7: warning: the pixel shader reads 'b0' from location 0, but the vertex shader writes it to location 1; "
        "this is harmless while the input is unused [-Wlink-unused]\n"
        "v:2:20: note: the vertex shader's declaration is here\n"
        "p:2:21: error: the pixel shader reads 'A' from location 1, but the vertex shader writes it to location 0 "
        "[-Wlink-varyings]\n"
        "v:2:7: note: the vertex shader's declaration is here\n1");
  CHECK(link_varyings(kOutputs, kOutputs, "v.a + v.b") == "0");
  CHECK(link_varyings(kOutputs, "float renamed : a0;", "v.renamed") == "0");
  CHECK(link_varyings(kOutputs, kSwapped, "v.a + v.b", "-fvk-stage-io-order=alpha") == "0");
  CHECK(link_varyings(kOutputs, kSwapped, "v.a + v.b", "-Wno-link-varyings") == "0");
  CHECK(link_varyings(kOutputs, kSwapped, "v.a", "-Wno-error=link-varyings").ends_with("\n0"));
  CHECK(has_text(link_varyings(kOutputs, "float b : B;", "v.b", "-pack-optimized"),
                 "writes it to location 0, component 1"));
}

TEST_CASE_METHOD(LinkedPipeline, "link compares semantics, types and interpolation", "[link]") {
  CHECK(has_text(link_varyings("float a : A;", "float c : C;", "v.c"),
                 "error: the pixel shader reads 'C' from location 0, where the vertex shader writes 'A' instead"));
  CHECK(has_text(link_varyings("", "float c : C;", "v.c"),
                 "error: the pixel shader reads 'C', which the vertex shader does not output"));
  CHECK(has_text(link_varyings("", "float c : SV_ClipDistance;", "v.c"), "reads 'SV_ClipDistance', which"));
  CHECK(has_text(link_varyings("int a : A;", "uint a : A;", "v.a"),
                 "error: the pixel shader reads 'A' as 'uint', but the vertex shader writes it as 'int'"));
  CHECK(has_text(link_varyings("float2 a : A;", "float4 a : A;", "v.a"),
                 "error: the pixel shader reads 'A' as 'float4'"));
  CHECK(has_text(link_varyings("float a[3] : A;", "float a[2] : A;", "v.a[0]"), "writes it as 'float[3]'"));
  CHECK(link_varyings("bool a : A; half b : B;", "nointerpolation uint a : A; float b : B;", "v.a + v.b") == "0");

  CHECK(has_text(
      link_varyings("float4 a : A;", "float a : A;", "v.a"),
      "warning: the pixel shader reads only 'float' of the 'float4' in 'A', which needs Vulkan 1.3 or maintenance4"));
  CHECK(link_varyings("float4 a : A;", "float a : A;", "v.a", "-fspv-target-env=vulkan1.3") == "0");

  const std::string flat = link_varyings("nointerpolation float a : A;", "centroid float a : A;", "v.a", "-WX");
  CHECK(has_text(flat,
                 "warning: 'A' is 'centroid linear' in the pixel shader, which decides, but 'nointerpolation' in the "
                 "vertex shader"));
  CHECK(flat.ends_with("\n0"));
  CHECK(link_varyings("noperspective float a : A;", "float a : A;", "v.a", "-Werror=link-interpolation")
            .ends_with("\n1"));

  CHECK(has_text(link_varyings("[[vk::location(3)]] float a : A;", "[[vk::location(3)]] float c : C;", "v.c"),
                 "warning: location 3 is called 'C' in the pixel shader, but 'A' in the vertex shader"));
  CHECK(has_text(link_varyings("[[vk::location(0)]] float a : A; [[vk::location(1)]] float b : B;",
                               "[[vk::location(1)]] float a : A;", "v.a"),
                 "error: the pixel shader reads 'A' from location 1"));

  write("v", "float4 main() : POSITION { return 0; }");
  write("p", "float4 main() : SV_Target { return 0; }");
  CHECK(has_text(link("-T vs_6_0 ~/v -T ps_6_0 ~/p"),
                 "error: the vertex shader feeds the rasteriser, but has no SV_Position output"));
}

TEST_CASE_METHOD(LinkedPipeline, "link compares bindings and the members of buffers", "[link]") {
  constexpr std::string_view kFrame = "cbuffer Frame { float4 a; float4 b; };";
  CHECK(link_resources(kFrame, "a", "Texture1D t;", "t[0]") ==
        "p:1:11: error: binding 0 of set 0 is 'Texture1D<float4> t' in the pixel shader, but 'cbuffer Frame' in the "
        "vertex "
        "shader [-Wlink-bindings]\nv:1:9: note: the vertex shader's declaration is here\n1");
  CHECK(link_resources(kFrame, "0", "Texture1D t;", "t[0]") == "0");
  CHECK(link_resources(kFrame, "b", "cbuffer Frame { float4 a; };", "a") == "0");
  constexpr std::string_view kCombined =
      "[[vk::combinedImageSampler]] Texture2D t : register(t0);"
      "[[vk::combinedImageSampler]] SamplerState s : register(s0);";
  CHECK(link_resources("vk::SampledTexture2D<float4> t;", "t.Load(0)", kCombined, "t.Sample(s, 0)") == "0");
  CHECK(has_text(link_resources("vk::SampledTexture3D<float4> t;", "t.Load(0)", kCombined, "t.Sample(s, 0)"),
                 "error: binding 0 of set 0 is"));
  CHECK(link_resources("Texture1D t : register(t0);", "t[0]",
                       "Texture1D u : register(t1); SamplerState s : register(s0);", "u.Sample(s, 0)") == "0");
  CHECK(has_text(link_resources(kFrame, "a", "cbuffer Frame { float4 b; };", "b"),
                 "p:1:24: error: in binding 0 of set 0, the pixel shader has 'float4 b' at offset 0, but the vertex "
                 "shader has 'float4 b' at offset 16"));
  CHECK(has_text(link_resources(kFrame, "a", "cbuffer Material { uint flags; };", "flags"),
                 "error: in binding 0 of set 0, the pixel shader has 'uint flags'"));
  CHECK(has_text(
      link_resources(kFrame, "a", "cbuffer Frame { float4 padding; float4 b; };", "b"),
      "warning: in binding 0 of set 0, 'float4 padding' of the pixel shader overlaps 'float4 a' of the vertex shader"));
  CHECK(has_text(link_resources("Texture1D t;", "t[0]", "Texture1D<uint4> t;", "t[0]"),
                 "error: binding 0 of set 0 is 'Texture1D<uint4> t'"));
  CHECK(has_text(link_resources("Texture1D t[2];", "t[0][0]", "Texture1D t[3];", "t[0][0]"),
                 "t[3]' in the pixel shader"));
  CHECK(has_text(link_resources("StructuredBuffer<float> s;", "s[0]", "StructuredBuffer<float4> s;", "s[0]"),
                 "with a stride of 16"));
  CHECK(has_text(
      link_resources("Texture1D t;", "t[0]", "Texture1D u, t;", "t[0]"),
      "warning: 't' is at binding 1 of set 0 in the pixel shader, but at binding 0 of set 0 in the vertex shader"));
  CHECK(has_text(link_resources("struct C { float4 a, b; }; [[vk::push_constant]] C c;", "c.a",
                                "struct C { float4 b; }; [[vk::push_constant]] C c;", "c.b"),
                 "error: in the push constants, the pixel shader has 'float4 b' at offset 0"));
}

constexpr std::string_view kEveryStage = R"(
#ifndef POINTS
#define POINTS 3
#endif
#ifndef DOMAIN
#define DOMAIN "tri"
#endif
struct Vertex { float4 position : SV_Position;
#ifdef EXTRA
  float extra : AAA;
#endif
  float value : VALUE; };
struct Patch { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float weight : WEIGHT; };
struct Payload {
#ifdef EXTRA
  float extra;
#endif
  float value; };
groupshared Payload sent;
Vertex vertex() { return (Vertex)1; }
Patch patch() { return (Patch)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("patch")]
Vertex hull(InputPatch<Vertex, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }
[domain(DOMAIN)] Vertex domain(float weight : WEIGHT, OutputPatch<Vertex, POINTS> points) {
  Vertex result = points[0]; result.value *= weight; return result; }
[maxvertexcount(1)] void geometry(triangle Vertex points[3], inout PointStream<Vertex> stream) { stream.Append(points[0]); }
[numthreads(1, 1, 1)] void amplify() { sent.value = 1; DispatchMesh(1, 1, 1, sent); }
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void mesh(in payload Payload given, out vertices Vertex points[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1); points[0] = (Vertex)given.value; triangles[0] = 0; }
float4 pixel(Vertex input) : SV_Target { return input.value; }
float4 numbered(uint id : SV_PrimitiveID) : SV_Target { return id; }
)";

TEST_CASE_METHOD(LinkedPipeline, "link follows every sequence of stages", "[link]") {
  write("a", kEveryStage);
  const auto tessellated = [&](std::string_view hull, std::string_view domain, std::string_view geometry) {
    return link(
        format_text("~/a -T vs_6_0 -E vertex -T hs_6_0 -E hull {} -T ds_6_0 -E domain {} -Tgs_6_0 -E geometry {} /T "
                    "ps_6_0 -E pixel",
                    hull, domain, geometry));
  };
  CHECK(tessellated("", "", "") == "0");
  CHECK(
      has_text(tessellated("-DEXTRA", "", ""), "error: the hull shader reads 'VALUE' from location 1, but the vertex"));
  CHECK(has_text(tessellated("-DEXTRA", "", ""),
                 "error: the domain shader reads 'WEIGHT' from location 1, but the hull"));
  CHECK(has_text(tessellated("", "", "-DEXTRA"),
                 "error: the geometry shader reads 'VALUE' from location 1, but the domain"));
  CHECK(has_text(tessellated("", "", "-DEXTRA"),
                 "error: the pixel shader reads 'VALUE' from location 0, but the geometry"));
  CHECK(has_text(tessellated("", "-DPOINTS=4", ""),
                 "error: the domain shader takes 4 control points, but the hull shader outputs 3"));
  CHECK(has_text(tessellated("", R"("-DDOMAIN=\"quad\"")", ""),
                 "error: the domain shader's domain is 'quad', but the hull shader's is 'tri'"));
  CHECK(link("~/a -T vs_6_0 -E vertex -T ps_6_0 -E numbered") == "0");
  CHECK(
      has_text(link("~/a -T gs_6_0 -E geometry -T ps_6_0 -E numbered"), "reads 'SV_PrimitiveID', which the geometry"));

  const auto meshed = [&](std::string_view mesh) {
    return link(format_text(
        "~/a -fspv-target-env=vulkan1.3 -T as_6_5 -E amplify -T ms_6_5 -E mesh {} -T ps_6_5 -E pixel", mesh));
  };
  CHECK(meshed("") == "0");
  CHECK(has_text(meshed("-DEXTRA"), "error: in the payload, the mesh shader has 'float value' at offset 4"));
  CHECK(has_text(meshed("-DEXTRA"), "error: the pixel shader reads 'VALUE' from location 0, but the mesh"));
}

TEST_CASE_METHOD(LinkedPipeline, "link refuses what is no pipeline", "[link]") {
  write("a", kEveryStage);
  CHECK(link("~/a -T vs_6_0") ==
        "hlslc: error: expected at least two shaders, each starting with its '-T'; see 'hlslc link --help'\n1");
  CHECK(link("").ends_with("\n1"));
  CHECK(link("~/a -T vs_6_0 -T cs_6_0") ==
        "hlslc: error: only vertex, hull, domain, geometry, amplification, mesh and pixel shaders can be linked\n1");
  CHECK(link("~/a -T hs_6_0 -T ps_6_0") ==
        "hlslc: error: in a pipeline, the pixel stage cannot follow the hull stage\n1");
  CHECK(link("~/a -T vs_6_0 -T ps_6_0 -Fo out") ==
        "hlslc: error: '-Fo' cannot be used with 'hlslc link', which only checks a pipeline\n1");
  CHECK(has_text(link("~/a -T vs_6_0 ~/b -T ps_6_0"),
                 "note: a shader's arguments run from its '-T' to the next; those before the first are shared"));
  CHECK(has_text(link("-T vs_6_0 ~/absent -T ps_6_0 ~/a -E pixel"), "error: cannot read"));
  CHECK(link("~/a -T vs_6_0 -T ps_6_0") == "hlslc: error: the entry point 'main' is not defined\n1");
  const std::vector<std::string> help{"hlslc", "link", "--help"};
  CHECK(driver::run_command(help).output.starts_with("Usage: hlslc link"));
}

}  // namespace
}  // namespace hlslc::testing
