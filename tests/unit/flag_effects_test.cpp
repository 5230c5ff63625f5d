// Walks the tables of flags. Each must change what a run gives, or be listed in the docs as meaning nothing.

#include <filesystem>
#include <map>

#include "driver/command.h"
#include "driver/options/flag_parser.h"
#include "support/text.h"
#include "tests/harness/catch.h"
#include "tests/harness/file_test.h"

namespace hlslc::testing {
namespace {

using driver::Flag;

constexpr std::string_view kProbedShader = R"(#include "included.h"
#if defined(FROM_FOLDER)
#include "hidden.h"
#endif
#if defined(CHANGED) || (!defined(VULKAN) && !defined(__hlsl_dx_compiler))
#define SCALE 2
#else
#define SCALE 3
#endif
#define JOIN(a, b) a##b
#define ONE 1
static const float xONE = 1, x1 = 2;
cbuffer Frame : register(b0) { float3x3 basis; float weights[2]; float3 tail; half small; };
struct Item { float first; float3 second; };
Texture2D albedo : register(t1);
Texture2D layers[2] : register(t2);
Texture2D unused : register(t7);
ByteAddressBuffer raw : register(t8);
SamplerState linear_sampler : register(s9);
RWStructuredBuffer<Item> items : register(u10);
RWTexture2D<float4> image : register(u11);
#ifdef WARNS
static static float twice;
#endif
#line 500
float4 main(float4 position : SV_Position, float b : B, float a : A, float idle : IDLE) : SV_Target {
  float4 sum = albedo.Sample(linear_sampler, float2(a, b)) + layers[1][position.xy] + image[position.xy];
  float scratch[2] = {a, b};
  for (int i = 0; i < 2; ++i) sum += scratch[i] + (a + 0.0) * 1.0;
  items[0].second = mul(basis, tail) * weights[1] + small;
#ifdef WARNS
  float2 shortened = sum;
#endif
#ifdef FAILS
  first_mistake; second_mistake;
#endif
#ifdef RAW
  sum += raw.Load<float2x2>(0)[0][1];
#endif
  return min(sum, position.w) * SCALE * JOIN(x, ONE);
}
float4 other(uint vertex : SV_VertexID, uint instance : SV_InstanceID) : SV_Position { return vertex + instance; }
#ifdef UNREACHED
void unreached() { mistake; }
#endif
)";

constexpr std::string_view kUnboundShader = R"(float loose;
Texture2D first, second;
float4 main() : SV_Target {
#ifdef HEAPS
  Texture2D picked = ResourceDescriptorHeap[0];
  SamplerState filter = SamplerDescriptorHeap[0];
  RWStructuredBuffer<uint> counted = ResourceDescriptorHeap[1];
  return picked.Sample(filter, 0) + counted.IncrementCounter();
#endif
  return first[(uint2)0] + second[(uint2)0] + loose;
}
)";

constexpr std::string_view kAliasingShader = R"(RWStructuredBuffer<uint> a, b;
[numthreads(1, 1, 1)] void main() { a[0] = 1; b[0] = 2; a[1] = a[0]; })";

// How to show what a flag does: the values that follow it, and the arguments of the run to which it is added.
struct Probe {
  std::string_view values;
  std::string_view context;
  std::string_view input = "a.hlsl";
};

// By the flag's name, or else the first name in its row. A switch that needs no context needs no probe.
using Probes = std::map<std::string_view, Probe>;

const Probes kCommonProbes = {
    {"--reflect", {"out.json"}},
    {"--reflect-header", {"out.h"}},
    {"-ffile-prefix-map", {"a=b", "-DWARNS"}},
    {"--diagnostics-format", {"msvc", "-DWARNS"}},
    {"--color", {"always", "-DWARNS"}},
    {"-ferror-limit", {"1", "-DFAILS"}},
    {"-fsyntax-only", {}},
    {"--check-reachable-only", {"", "-DUNREACHED"}},
};

const Probes kDxcProbes = {
    {"-T", {"ps_6_6"}},
    {"-E", {"other", "-T vs_6_2"}},
    {"-D", {"CHANGED"}},
    {"-I", {"folder", "-DFROM_FOLDER"}},
    {"-Fo", {"out"}},
    {"-Fc", {"out"}},
    {"-Fh", {"out"}},
    {"-Vn", {"name", "-Fh out"}},
    {"-Fe", {"out"}},
    {"-Fi", {"out", "-P"}},
    {"-Po", {"out"}},
    {"-encoding", {"wide", "-Fc out"}},
    {"-ftime-trace-granularity", {"4000000000", "-ftime-trace"}},
    {"-Oconfig", {"--strip-debug"}},
    {"-MF", {"out"}},
    {"-MT", {"target", "-M"}},
    {"-HV", {"2018", "-P", "version.hlsl"}},
    {"-Gec", {"", "-P", "version.hlsl"}},
    {"-WX", {"", "-DWARNS"}},
    {"-WX-", {"", "-DWARNS -WX"}},
    {"-no-warnings", {"", "-DWARNS"}},
    {"-W", {"no-conversion", "-DWARNS"}},
    {"-ignore-line-directives", {"", "-DWARNS"}},
    {"-fdiagnostics-show-option", {"", "-DWARNS -fno-diagnostics-show-option"}},
    {"-fno-diagnostics-show-option", {"", "-DWARNS"}},
    {"-fdiagnostics-parseable-fixits", {"", "-DWARNS"}},
    {"-Qunused-arguments", {"", "-Lx"}},
    {"-O1", {"", "-O0"}},
    {"-fno-finite-math-only", {"", "-ffinite-math-only"}},
    {"-denorm", {"ftz"}},
    {"-res-may-alias", {"", "-T cs_6_0", "aliasing.hlsl"}},
    {"-Vd", {"", "-T cs_6_0", "invalid.hlsl"}},
    {"-fspv-debug", {"line"}},
    {"-Qstrip-debug", {"", "-Zi"}},
    {"-fspv-target-env", {"vulkan1.2"}},
    {"-fspv-extension", {"KHR", "-fspv-reflect"}},
    {"-fspv-entrypoint-name", {"renamed"}},
    {"-Qstrip-reflect", {"", "-fspv-reflect"}},
    {"-fspv-max-id", {"20"}},
    {"-export-shaders-only", {"", "-T lib_6_3 -fspv-target-env=universal1.5", "library.hlsl"}},
    {"-exports", {"main", "-T lib_6_3 -fspv-target-env=universal1.5", "library.hlsl"}},
    {"-fspv-use-legacy-buffer-matrix-order", {"", "-DRAW"}},
    {"-fvk-b-shift", {"20 0"}},
    {"-fvk-auto-shift-bindings", {"", "-fvk-t-shift 20 0", "unbound.hlsl"}},
    {"-fvk-bind-register", {"u0 0 5 6", "-T cs_6_0", "bound.hlsl"}},
    {"-fvk-bind-globals", {"5 6", "", "unbound.hlsl"}},
    {"-fspv-use-descriptor-heap", {"", "-DHEAPS -T ps_6_6", "unbound.hlsl"}},
    {"-fspv-use-emulated-heap", {"", "-DHEAPS -T ps_6_6 -fspv-use-descriptor-heap", "unbound.hlsl"}},
    {"-fvk-bind-resource-heap", {"5 6", "-DHEAPS -T ps_6_6", "unbound.hlsl"}},
    {"-fvk-bind-sampler-heap", {"5 6", "-DHEAPS -T ps_6_6", "unbound.hlsl"}},
    {"-fvk-bind-counter-heap", {"5 6", "-DHEAPS -T ps_6_6", "unbound.hlsl"}},
    {"-auto-binding-space", {"5", "", "unbound.hlsl"}},
    {"-fvk-stage-io-order", {"alpha"}},
    {"-pack-prefix-stable", {"", "-pack-optimized"}},
    {"-fvk-invert-y", {"", "-T vs_6_0 -E other"}},
    {"-fvk-support-nonzero-base-instance", {"", "-T vs_6_0 -E other"}},
    {"-fvk-support-nonzero-base-vertex", {"", "-T vs_6_0 -E other"}},
};

const Probes kGlslcProbes = {
    {"-x", {"hlsl", "", "pixel.txt"}},
    {"-fshader-stage", {"vert", "-fentry-point=other"}},
    {"-fentry-point", {"other", "-fshader-stage=vert"}},
    {"-D", {"CHANGED"}},
    {"-I", {"folder", "-DFROM_FOLDER"}},
    {"-o", {"out"}},
    {"-c", {"", "", "unbound.hlsl"}},
    {"-mfmt", {"c"}},
    {"-MF", {"out", "-MD"}},
    {"-MT", {"target", "-M"}},
    {"--target-env", {"vulkan1.2"}},
    {"--target-spv", {"spv1.4"}},
    {"-O", {"", "-O0"}},
    {"-w", {"", "-DWARNS"}},
    {"-Werror", {"", "-DWARNS"}},
    {"-fauto-bind-uniforms", {"", "", "unbound.hlsl"}},
    {"-fhlsl-iomap", {"", "-fuav-binding-base 20"}},
    {"-fsampler-binding-base", {"20"}},
    {"-ftexture-binding-base", {"20"}},
    {"-fimage-binding-base", {"20"}},
    {"-fubo-binding-base", {"20"}},
    {"-fssbo-binding-base", {"20"}},
    {"-fuav-binding-base", {"20", "-fhlsl-iomap"}},
    {"-fresource-set-binding", {"t1 5 6"}},
    {"-finvert-y", {"", "-fshader-stage=vert -fentry-point=other"}},
};

const Probes kGlslangProbes = {
    {"-D", {"", "", "pixel.txt"}},
    {"--define-macro", {"CHANGED"}},
    {"-U", {"VULKAN"}},
    {"-I", {"folder", "-DFROM_FOLDER"}},
    {"-S", {"vert", "-e other"}},
    {"-e", {"other", "-S vert"}},
    {"--source-entrypoint", {"other", "-S vert"}},
    {"-o", {"out"}},
    {"--variable-name", {"name"}},
    {"--depfile", {"out"}},
    {"--target-env", {"vulkan1.2"}},
    {"-Os", {"", "-Od"}},
    {"-w", {"", "-DWARNS"}},
    {"--auto-map-bindings", {"", "", "unbound.hlsl"}},
    {"--hlsl-iomap", {"", "--suavb 20"}},
    {"--shift-sampler-binding", {"20"}},
    {"--shift-texture-binding", {"20"}},
    {"--shift-image-binding", {"20"}},
    {"--shift-UBO-binding", {"20"}},
    {"--shift-ssbo-binding", {"20"}},
    {"--shift-uav-binding", {"20", "--hlsl-iomap"}},
    {"--resource-set-binding", {"5"}},
    {"--hlsl-dx9-compatible", {"", "", "legacy.hlsl"}},
    {"--invert-y", {"", "-S vert -e other"}},
};

// These leave a good run as it is, or need standard input.
constexpr std::string_view kUnprobed[] = {"-Zpc", "--verify-ir", "--compat", "--stdin"};

struct Run {
  int status;
  std::string output;
  std::string errors;
  std::map<std::string, std::string> files;

  bool operator==(const Run&) const = default;
};

// Default outputs go to the working folder.
class Workspace : TemporaryFolder {
 public:
  Workspace() {
    write("a.hlsl", kProbedShader);
    write("included.h", "");
    write("folder/hidden.h", "");
    write("unbound.hlsl", kUnboundShader);
    write("aliasing.hlsl", kAliasingShader);
    write("version.hlsl", "__HLSL_VERSION");
    write("pixel.txt", "void main() {}");
    write("bound.hlsl", "RWBuffer<uint> a : register(u0); [numthreads(1, 1, 1)] void main() { a[0] = 1; }");
    write("library.hlsl", "export void f() {} [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}");
    write("invalid.hlsl", "[[vk::ext_instruction(253)]] void leave(); [numthreads(1, 1, 1)] void main() { leave(); }");
    write("legacy.hlsl", "float4 main(float2 at : VPOS) : COLOR { return at.x; }");
    sources_ = names();
    std::filesystem::current_path(path());
  }
  Workspace(const Workspace&) = delete;
  ~Workspace() { std::filesystem::current_path(earlier_folder_); }

  Run run(const std::string& command) const {
    const driver::CommandOutcome outcome = driver::run_command(driver::split_arguments(command));
    Run result{outcome.status, outcome.output, outcome.errors};
    for (const std::string& name : names()) {
      if (std::ranges::count(sources_, name) > 0) continue;
      result.files[name] = read_text(path(name));
      std::filesystem::remove(path(name));
    }
    return result;
  }

  // `program` has the arguments that every run needs.
  void check_effect(std::string_view program, const Flag& flag, std::string_view name, const Probe& probe) const {
    const std::string without = format_text("{} {} {}", program, probe.input, probe.context);
    const std::string with =
        format_text("{} {}{}{}", without, name, flag.form == Flag::Form::Prefix ? "" : " ", probe.values);
    const Run changed = run(with);
    INFO(with << '\n' << changed.errors);
    CHECK(changed.errors.find("has no effect") == std::string::npos);
    CHECK(changed.errors.find("' needs ") == std::string::npos);
    const Run plain = run(without);
    CHECK((changed.status == 0 || plain.status == 0 || name == "-ferror-limit"));
    CHECK_FALSE(changed == plain);
  }

  void check_meaningless(std::string_view program, const Flag& flag, std::string_view name,
                         std::string_view page) const {
    INFO(name);
    const std::string text = read_text(source_path(page));
    const auto mentions = [&](std::string_view after) {
      return text.find(format_text("{}{}", name, after)) != text.npos;
    };
    CHECK((mentions("`") || mentions(",") || mentions("=") || mentions(" ")));
    const std::string without = format_text("{} a.hlsl", program);
    const Run plain = run(without);
    const Run same = run(format_text("{} {} {}", without, name, flag.values));
    CHECK((same.status == 0 && same.output == plain.output && same.files == plain.files));
  }

  void walk(std::string_view program, std::span<const Flag> flags, const Probes& probes, std::string_view page) const {
    bool is_refused = false;
    for (const Flag& flag : flags) {
      if (flag.form == Flag::Form::Heading) is_refused = flag.help == driver::kRefusedHeading;
      const std::string_view first = flag.names.substr(0, flag.names.find(' '));
      if (std::ranges::count(kUnprobed, first) > 0) continue;
      for (std::string_view names = flag.names; !names.empty();) {
        const std::string_view name = take_until(names, ' ');
        const auto found = probes.find(probes.contains(name) ? name : first);
        if (is_refused) {
          const std::string_view value = flag.form == Flag::Form::Optional ? "" : flag.values;
          CHECK(run(format_text("{} a.hlsl {} {}", program, name, value)).errors.find(name) != std::string::npos);
        } else if (!flag.apply) {
          check_meaningless(program, flag, name, page);
        } else if (flag.form == Flag::Form::Prefix && name == "-D") {
          check_effect(program, flag, name, {"CHANGED"});
        } else {
          check_effect(program, flag, name, found == probes.end() ? Probe{} : found->second);
        }
      }
    }
  }

 private:
  std::filesystem::path earlier_folder_ = std::filesystem::current_path();
  std::vector<std::string> sources_;
};

TEST_CASE_METHOD(Workspace, "each of DXC's flags works, or is documented as meaning nothing", "[flags]") {
  walk("hlslc -T ps_6_2", driver::dxc_spelling().flags, kDxcProbes, "docs/command-line.md");
  walk("hlslc -T ps_6_2", driver::common_flags(), kCommonProbes, "docs/command-line.md");
}

TEST_CASE_METHOD(Workspace, "each of glslc's flags works, or is documented as meaning nothing", "[flags]") {
  walk("glslc -fshader-stage=frag", driver::glslc_spelling().flags, kGlslcProbes, "docs/moving-from-glslang.md");
}

TEST_CASE_METHOD(Workspace, "each of glslangValidator's flags works, or is documented as meaning nothing", "[flags]") {
  walk("glslang -V -S frag", driver::glslang_spelling().flags, kGlslangProbes, "docs/moving-from-glslang.md");
}

}  // namespace
}  // namespace hlslc::testing
