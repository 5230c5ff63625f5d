// Input that is far too large or too deep gets an error that names the limit and the place.

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

// The pattern `count` times, with the number of the round for each `@` and the next number for each `$`.
std::string numbered_lines(size_t count, std::string_view pattern) {
  std::string text;
  for (size_t i = 0; i < count; ++i) {
    for (const char c : pattern) text += c == '@' || c == '$' ? std::to_string(i + (c == '$')) : std::string(1, c);
    text += '\n';
  }
  return text;
}

std::string shader_around(std::string_view declarations, std::string_view statements) {
  return format_text("{}\nfloat main(float x : X) : SV_Target {{\n{}\nreturn x;\n}}\n", declarations, statements);
}

void check_refusal(const std::string& source, std::string_view words, std::string_view flags = "-T ps_6_0") {
  const driver::Result result = compile_text(source, flags);
  INFO("expected: " << words << "\n" << driver::format_messages(result.messages).substr(0, 2000));
  CHECK(!result.succeeded);
  const auto error = std::ranges::find(result.messages, Severity::Error, &driver::Message::severity);
  REQUIRE(error != result.messages.end());
  CHECK(error->text.find(words) != std::string::npos);
  CHECK(error->line > 0);
}

std::string doubled_structs(std::string_view first_fields, size_t count = 60) {
  return format_text("struct S0 {{ {} }};\n", first_fields) + numbered_lines(count, "struct S$ { S@ a, b; };");
}

TEST_CASE("types have limits on size and depth, whatever they hold", "[limits]") {
  for (const std::string_view fields : {"", "float v;", "Texture2D t;"}) {
    check_refusal(shader_around(doubled_structs(fields), ""), "at most 262144 fields");
  }
  check_refusal(shader_around("struct Empty {};", "Empty e[60000][60000];"), "at most 67108864 scalars");
  check_refusal(shader_around("struct S { Texture2D t; }; S many[100000000];", ""), "at most 67108864 scalars");
  check_refusal(shader_around("Texture2D many[65536][65536];", ""), "at most 2147483647");
  check_refusal(shader_around("template <typename T> struct S { T v; };", "S<float4x4> s[60000000];"),
                "at most 67108864 scalars");
  check_refusal(shader_around("struct S0 {};" + numbered_lines(50, "struct S$ { S@ a[1][1]; };"), ""),
                "at most 128 deep");
  check_refusal(shader_around("typedef int T0;" + numbered_lines(300, "typedef vk::BufferPointer<T@> T$;"), ""),
                "at most 256 deep");
  check_refusal(
      shader_around("struct S0 {};" + numbered_lines(300, "struct S$ { vk::BufferPointer<S@> p; };") + "S300 s;", ""),
      "at most 512 deep");
}

TEST_CASE("SPIR-V's limits are reported at the user's line", "[limits]") {
  check_refusal(shader_around("struct S {" + numbered_lines(16384, "int f@;") + "};", ""), "at most 16383 fields");
  check_refusal(shader_around(numbered_lines(16384, "int u@;"), ""), "at most 16383 members");
  check_refusal(shader_around("", "switch (x) {" + numbered_lines(16384, "case @:") + "}"), "at most 16383 cases");
  check_refusal(shader_around("static const int table[65533] = (int[65533])1;", "x = table[x];"),
                "at most 65532 elements");
}

TEST_CASE("what the back end takes apart has a limit", "[limits]") {
  check_refusal(shader_around("struct S { Buffer<float> t; }; S many[70000];", ""), "at most 65535 variables");
  check_refusal("float main(bool many[5000] : X) : SV_Target { return many[0]; }", "at most 4096 scalars");
  const std::string buffers = "struct S { float a[70000]; }; ConstantBuffer<S> from; RWStructuredBuffer<S> to;";
  check_refusal(shader_around(buffers, "to[0] = from;"), "at most 65532 elements");
  check_refusal("export void wide(" + numbered_lines(255, "int p@,") + "int last) {}", "at most 255 parameters",
                "-T lib_6_3");
  const std::string nest = numbered_lines(100, "if (v > 1)");
  check_refusal(
      shader_around("void f0(inout float v) {}" + numbered_lines(90, "void f$(inout float v) {" + nest + "f@(v); }"),
                    "f90(x);"),
      "deeper than the limit of 1000");
}

TEST_CASE("casts and raw loads count towards the limit on values", "[limits]") {
  check_refusal(shader_around("", "float a[60000000]; x = ((float4)a).y;"), "limit of 8388608 values");
  check_refusal(shader_around("struct S { float a[60000000]; }; ByteAddressBuffer raw;", "raw.Load<S>(0);"),
                "limit of 8388608 values");
}

// Under the sanitizers, this also shows that the parser's stack is freed.
TEST_CASE("the parser stops at its limit", "[limits]") {
  check_refusal(shader_around("", std::string(5000, '{') + std::string(5000, '}')), "limit is 10000 open constructs");
}

TEST_CASE("each of many specialisations is found", "[limits]") {
  const std::string table = "template <int N, int M = 1> struct T { static const int v = -1; };" +
                            numbered_lines(200, "template <> struct T<@> { static const int v = $; };");
  require_success(
      compile_text(shader_around(table, numbered_lines(200, "static_assert(T<@, 1>::v == $ && T<@, 2>::v == -1);"))));
}

TEST_CASE("failed substitutions count towards a limit", "[limits]") {
  const std::string overloads =
      "float f(float a) { return a; }" + numbered_lines(750, "template <typename T> vector<T, 5 + @> f(T a);");
  check_refusal(shader_around(overloads, numbered_lines(750, "x = f(x);")), "at most 524288 times");
}

TEST_CASE("any number of uncalled functions may define structs, and are still checked") {
  const std::string uncalled =
      numbered_lines(100, "int f@() { struct Local { int get() { return @; } }; Local local; return local.get(); }");
  require_success(compile_text(shader_around(uncalled, "")));
  check_refusal(shader_around(uncalled + "int last(int value) { return valve; }", ""), "did you mean 'value'?");
}

TEST_CASE("what doubles at each step is not walked in full", "[limits]") {
  const std::string pairs = "template <typename A, typename B> struct Pair {}; typedef float T0;" +
                            numbered_lines(60, "typedef Pair<T@, T@> T$;");
  check_refusal(shader_around(pairs, "T60 t = x;"), "...>");
  check_refusal(shader_around("", "x = missing" + numbered_lines(60, ".mips[0][0]") + ";"), "unknown name 'missing'");
  const std::string functors = "struct F; struct G { F operator()(); }; struct F { G g; };";
  check_refusal(shader_around(functors, "F f; f" + numbered_lines(60, ".g()") + ";"), "called but never defined");
  const std::string diamonds = "namespace N0 { static float value; }" + numbered_lines(60, R"(
      namespace A@ { using namespace N@; }
      namespace B@ { using namespace N@; }
      namespace N$ { using namespace A@; using namespace B@; })");
  require_success(compile_text(shader_around(diamonds, "x = N60::value;")));
  check_refusal(shader_around(diamonds, "x = N60::valve;"), "did you mean 'value'?");
}

}  // namespace
}  // namespace hlslc::testing
