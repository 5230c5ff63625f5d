// A compilation that starts from another's headers must give what it would give on its own.

#include <random>

#include "tests/random/shared_compiles.h"

namespace hlslc::testing {
namespace {

// A part of a header, and an expression that uses it. Each `@` becomes the part's number, and each `$` a digit.
struct HeaderPart {
  std::string_view declarations;
  std::string_view use;
};

constexpr HeaderPart kHeaderParts[] = {
    {"float f@(float x) { return x * $.5 + QUALITY; }", "f@(x)"},
    {"float f@(float x) {\n#ifdef FOG\n x += $;\n#endif\n return sin(x); }", "f@(x)"},
    {"#if QUALITY > 1\nTexture2D<float> t@;\n#else\nRWTexture2D<float> t@;\n#endif", "t@[uint2(x, $)]"},
    {"cbuffer C@ { float4x3 m@; float a@[1$]; };", "m@[1][2] + a@[1]"},
    {"float u@ = $;", "u@"},
    {"#pragma pack_matrix(row_major)\nstruct S@ { float2x2 m; }; StructuredBuffer<S@> s@;", "s@[$].m[0][1]"},
    {"static float v@ = $; float next@() { static float n = v@; return ++n; }", "next@()"},
    {"static const float k@[] = {1, $, 3}; float f@(uint i) { return k@[i]; }", "f@(x)"},
    {"template <typename T> T twice@(T v) { return v + v + $; } int g@() { return twice@(1); }", "twice@(x)"},
    {"template <int N> struct B@ { static const int n = N + $; }; int g@() { return B@<2>::n; }", "B@<3>::n"},
    {"namespace n@ { struct P { float a; float get() { return a + $; } }; }", "((n@::P)x).get()"},
    {"float f@(float4 v) { float2 cut = v; return cut.x + $; }", "f@(x)"},
    {"float f@(float x) { if (x > $); return x; }", "f@(x)"},
    {"#pragma warning(disable : 3206)\n#define M@(a) ((a) * $)", "M@(x)"},
    {"#pragma dxc diagnostic ignored \"-Wconversion\"\nenum E@ { e@ = $ };", "e@"},
    {"[[vk::constant_id(@)]] const int c@ = 1$; float f@() { return c@ + 1; }", "c@"},
    {"float f@(float x) { struct L { float a@; }; L l = {x + $}; return l.a@; }", "f@(x)"},
    {"float f@(float x, out float o) { float u; if (x > $) o = 1; return u; } static float o@;", "f@(x, o@)"},
    {"float late@(float); float f@(float x) { return x > $ ? 1 : x; }", "f@(x)"},
    {"[[vk::ext_capability(1$)]] [[vk::ext_instruction(127)]] float neg@(float); float f@() { return neg@(1); }", "x"},
    {"float u@; void set@() {\n#if $ > 4 && __HLSL_VERSION < 2018\n u@ = 1;\n#endif\n}", "u@"},
    {"template <int N> struct C@ { float a[N]; }; void f@() { C@<1 + $ % 2> c; }", "((C@<1>)x).a[0]"},
    {"auto k@() { return (vector<float, 1 + $ % 2>)2; } float g@() { return k@().x; }", "g@()"},
    {"float g@(int i) { float u; return u; } float f@(float x) { return $ > 4 ? x : 1; } float f@() {\n#if $ > 4\n"
     "return g@(1);\n#endif\nreturn 0; }",
     "f@(x)"},
    {"RWByteAddressBuffer b@; float f@() { return b@.Load<float>(4 * $); }", "f@()"},
};

class RandomProject {
 public:
  RandomProject(uint32_t seed, KeptFiles& files) : random_(seed), files_(files), headers_(kHeaderCount) {
    for (size_t i = 0; i < kHeaderCount * 6; ++i)
      headers_[i % kHeaderCount].push_back({pick(std::size(kHeaderParts)), i});
    for (size_t header = 0; header < kHeaderCount; ++header) write_header(header);
    for (size_t shader = 0; shader < kShaderCount; ++shader) write_shader(shader);
  }

  void edit() {
    if (pick(3) == 0) return write_shader(pick(kShaderCount));
    const size_t header = pick(kHeaderCount);
    Part& part = headers_[header][pick(headers_[header].size())];
    part.digit = pick(10);
    if (pick(4) == 0) part.blank_lines = pick(3);
    write_header(header);
  }

  std::string pick_shader() { return format_text("s{}.hlsl", pick(kShaderCount)); }

  std::string pick_flags() {
    constexpr std::string_view kRareFlags[] = {"-WX", "-Zpr", "-Zi", "-O0", "-Wall", "-enable-16bit-types", "-Gec"};
    const std::string_view rare = pick(5) == 0 ? kRareFlags[pick(std::size(kRareFlags))] : "";
    const std::string_view stage = pick(2) ? "ps" : "vs";
    const size_t quality = pick(4) == 0 ? 10 : 1;
    return format_text("-T {}_6_2 {} -DQUALITY={}{}", stage, rare, quality, pick(4) == 0 ? " -DFOG" : "");
  }

 private:
  static constexpr size_t kHeaderCount = 3;
  static constexpr size_t kShaderCount = 4;

  struct Part {
    size_t kind;
    size_t number;
    size_t digit = 1;
    size_t blank_lines = 0;
  };

  size_t pick(size_t count) { return random_() % count; }

  static std::string fill(std::string_view pattern, const Part& part) {
    std::string text;
    for (const char c : pattern)
      text += c == '@' ? std::to_string(part.number) : c == '$' ? std::to_string(part.digit) : std::string(1, c);
    return text;
  }

  void write_header(size_t header) {
    std::string text = header ? format_text("#pragma once\n#include \"h{}.h\"\n", header - 1) : "#pragma once\n";
    for (const Part& part : headers_[header])
      text += fill(kHeaderParts[part.kind].declarations, part) + std::string(1 + part.blank_lines, '\n');
    files_.write(format_text("h{}.h", header), text);
  }

  void write_shader(size_t shader) {
    constexpr std::string_view kOpenings[] = {"",
                                              "",
                                              "",
                                              "#define FOG\n",
                                              "#define UNREAD 1\n",
                                              "static int early;\n",
                                              "#pragma dxc diagnostic error \"-Wconversion\"\n"};
    constexpr std::string_view kEndings[] = {"",
                                             "",
                                             "",
                                             "struct Own { float a; float Load; };",
                                             "float own;",
                                             "namespace o { struct x {}; } using namespace o;",
                                             "float broken = ;"};
    const size_t last_header = pick(kHeaderCount);
    std::string sum = "x";
    for (size_t count = pick(4); count > 0; --count) {
      const std::vector<Part>& parts = headers_[pick(last_header + 1)];
      const Part& part = parts[pick(parts.size())];
      sum += " + " + fill(kHeaderParts[part.kind].use, part);
    }
    const std::string_view opening = kOpenings[pick(std::size(kOpenings))];
    const std::string_view ending = kEndings[pick(std::size(kEndings))];
    files_.write(
        format_text("s{}.hlsl", shader),
        format_text("{}#include \"h{}.h\"\n{}\nvoid main(float x : X, out float4 y : OUT) {{ y = {}; }}\n",
                    std::string(opening).append("#if __SHADER_TARGET_STAGE == 0\n#define OUT SV_Target\n#endif\n"),
                    last_header, ending, sum));
  }

  std::mt19937 random_;
  KeptFiles& files_;
  std::vector<std::vector<Part>> headers_;
};

TEST_CASE("random permutations and edits give the same results with shared headers", "[random][sharing]") {
  const uint32_t seed = GENERATE(range(0U, 6U));
  INFO("seed " << seed);
  // Half of the caches are small enough to drop checkpoints.
  SharedCompiles compiles({.spacing = 1 + seed * 4, .bytes = size_t{seed % 2 ? 2U : 64U} << 20});
  RandomProject project(seed, compiles.files);
  size_t success_count = 0;
  for (int step = 0; step < 80; ++step) {
    if (step % 8 == 7) project.edit();
    const std::string shader = project.pick_shader();
    success_count += compiles.compile(shader, project.pick_flags()).succeeded;
  }
  CHECK(success_count > 10);
  CHECK(compiles.cache.skipped_token_count() > 0);
  CHECK(compiles.cache.skipped_body_count() > 0);
  CHECK(compiles.repeated_fingerprint_count > 0);
}

TEST_CASE("a cook after each random edit gives the results of separate compiles", "[random][sharing]") {
  const uint32_t seed = GENERATE(range(0U, 6U));
  INFO("seed " << seed);
  SharedCompiles compiles({.spacing = 1 + seed * 20});
  RandomProject project(seed, compiles.files);
  std::vector<std::pair<std::string, std::string>> config(6);
  for (auto& [shader, flags] : config) std::tie(shader, flags) = std::pair{project.pick_shader(), project.pick_flags()};
  for (int step = 0; step < 16; ++step) {
    for (const auto& [shader, flags] : config) compiles.compile(shader, flags);
    project.edit();
  }
  CHECK(compiles.confirmed_count > 0);
}

TEST_CASE("the tests' shaders give the same results from a checkpoint", "[random][sharing]") {
  SharedCompiles compiles;
  const std::vector<std::string> paths = source_files(GENERATE("tests/execution", "tests/diagnostics"));
  for (size_t i = 0; i < paths.size(); i += 3) {
    if (!paths[i].ends_with(".hlsl")) continue;
    const TestFile file(paths[i]);
    compiles.files.write("main.hlsl", file.input);
    INFO(file.path);
    for (int round = 0; round < 3; ++round) compiles.compile("main.hlsl", "-T cs_6_6 " + file.runs("").front());
  }
  CHECK(compiles.cache.skipped_token_count() > 0);
}

TEST_CASE("a shader's own declarations may change how a shared header is read", "[sharing]") {
  const auto [header, rest] = GENERATE(table<std::string, std::string>({
      {"template <int N> struct A { static const int b = 2; }; int f(int c) { return (A<0>::b) - c; }\n",
       "template <> struct A<1> { typedef int b; };\nfloat main() : SV_Target { return f(5); }"},
      {"struct S { int m; }; int f(S s, int a, int b) { return s.m < a > (b); }\n",
       "struct O { template <int N> int m(int) { return N; } };\nfloat main() : SV_Target { return f((S)1, 2, 0); }"},
      {"int f() { int ext_result_id = 1; return ext_result_id; }\n",
       "using namespace vk;\nfloat main() : SV_Target { return f(); }"},
      {"int f() { typedef int T; T a = 3; return a; }\n",
       "static int T = 2;\nfloat main() : SV_Target { return f() * T; }"},
      {"float late(float); float f() { return late(2); }\n",
       "float late(float x) { return x * x; }\nfloat main() : SV_Target { return f(); }"},
      {"struct S; static int n = 1;\n", "struct S { int a; };\nfloat main() : SV_Target { S s = {n}; return s.a; }"},
  }));
  SharedCompiles compiles;
  compiles.compile_after_others(header, rest, "-T ps_6_0");
}

TEST_CASE("a shared header's warnings follow each shader's pragmas", "[sharing]") {
  SharedCompiles compiles;
  const std::string header = "float f(float4 v) { float2 cut = v; return cut.x; }\n";
  const std::string rest = "float main() : SV_Target { return f(1); }";
  CHECK(compiles.compile_after_others(header, rest, "-T ps_6_0").messages.size() == 1);
  CHECK(compiles.cache.skipped_token_count() > 0);
  for (const std::string_view level : {"ignored", "error"}) {
    compiles.files.write(
        "main.hlsl", format_text("#pragma dxc diagnostic {} \"-Wconversion\"\n#include \"common.h\"\n{}", level, rest));
    const driver::Result result = compiles.compile("main.hlsl", "-T ps_6_0");
    CHECK(result.succeeded == (level == "ignored"));
    CHECK(result.messages.size() == (level == "error"));
  }
}

TEST_CASE("a register that names a stage is not shared with another stage", "[sharing]") {
  SharedCompiles compiles;
  compiles.files.write("main.hlsl", R"(Texture2D<float4> t : register(ps, t1) : register(vs, t2); static int n;
float4 pixel() : SV_Target { return t[uint2(0, 0)]; })");
  compiles.files.write("both.hlsl", "#include \"main.hlsl\"\nfloat4 main() : SV_Position { return pixel(); }");
  for (int round = 0; round < 3; ++round) compiles.compile("main.hlsl", "-T ps_5_0 -E pixel");
  CHECK(compiles.compile("both.hlsl", "-T vs_5_0").reflection.find("\"t2\"") != std::string::npos);
}

}  // namespace
}  // namespace hlslc::testing
