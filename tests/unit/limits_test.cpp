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
    check_refusal(shader_around(doubled_structs(fields), ""),
                  "this struct is too large; with the structs in it, it may have at most 262144 fields");
  }
  check_refusal(shader_around("struct Empty {};", "Empty e[60000][60000];"), "at most 67108864 scalars");
  check_refusal(shader_around("struct S { Texture2D t; }; S many[100000000];", ""), "at most 67108864 scalars");
  check_refusal(shader_around("Texture2D many[65536][65536];", ""), "at most 2147483647");
  check_refusal(shader_around("template <typename T> struct S { T v; };", "S<float4x4> s[60000000];"),
                "'S<float4x4>[60000000]' is too large; a type may hold at most 67108864 scalars");
  check_refusal(shader_around("struct S { float a[60000000], b[60000000]; };", ""),
                "this struct is too large; a type may hold at most 67108864 scalars");
  check_refusal(shader_around("struct S0 {};" + numbered_lines(50, "struct S$ { S@ a[1][1]; };"), ""),
                "structs and arrays may be nested at most 128 deep");
  check_refusal(shader_around("typedef int T0;" + numbered_lines(300, "typedef vk::BufferPointer<T@> T$;"), ""),
                "types may be nested at most 256 deep");
  check_refusal(
      shader_around("struct S0 {};" + numbered_lines(300, "struct S$ { vk::BufferPointer<S@> p; };") + "S300 s;", ""),
      "types may lead to each other at most 512 deep");
}

TEST_CASE("SPIR-V's limits are reported at the user's line", "[limits]") {
  check_refusal(shader_around("struct S {" + numbered_lines(16384, "int f@;") + "};", ""),
                "a struct may have at most 16383 fields");
  check_refusal(shader_around(numbered_lines(16384, "int u@;"), ""), "a buffer may have at most 16383 members");
  check_refusal(shader_around("", "switch (x) {" + numbered_lines(16384, "case @:") + "}"),
                "a switch may have at most 16383 cases");
  check_refusal(shader_around("static const int table[65533] = (int[65533])1;", "x = table[x];"),
                "a constant array may have at most 65532 elements; put this one in a buffer");
}

TEST_CASE("what the back end takes apart has a limit", "[limits]") {
  check_refusal(shader_around("struct S { Buffer<float> t; }; S many[70000];", ""),
                "structs and arrays of resources may be split into at most 65535 variables");
  check_refusal("float main(bool many[5000] : X) : SV_Target { return many[0]; }",
                "a stage's input or output may hold at most 4096 scalars, and 262144 over all its vertices");
  const std::string buffers = "struct S { float a[70000]; }; ConstantBuffer<S> from; RWStructuredBuffer<S> to;";
  check_refusal(shader_around(buffers, "to[0] = from;"),
                "an array that is copied between layouts may have at most 65532 elements");
  check_refusal("export void wide(" + numbered_lines(255, "int p@,") + "int last) {}",
                "a function that is not inlined may have at most 255 parameters", "-T lib_6_3");
  const std::string nest = numbered_lines(100, "if (v > 1)");
  check_refusal(
      shader_around("void f0(inout float v) {}" + numbered_lines(90, "void f$(inout float v) {" + nest + "f@(v); }"),
                    "f90(x);"),
      "deeper than the limit of 1000");
}

TEST_CASE("casts and raw loads count towards the limit on values", "[limits]") {
  check_refusal(shader_around("", "float a[60000000]; x = ((float4)a).y;"),
                "the shader's expressions make more than the limit of 8388608 values");
  check_refusal(shader_around("struct S { float a[60000000]; }; ByteAddressBuffer raw;", "raw.Load<S>(0);"),
                "limit of 8388608 values");
}

// Under the sanitizers, this also shows that the parser's stack is freed.
TEST_CASE("the parser stops at its limit", "[limits]") {
  check_refusal(shader_around("", std::string(5000, '{') + std::string(5000, '}')),
                "this is nested too deeply; the parser's limit is 10000 open constructs");
}

TEST_CASE("chains of operators have limits", "[limits]") {
  check_refusal(shader_around("", "x = x" + numbered_lines(70000, "+ x") + ";"),
                "an expression may chain at most 65536 operators");
  check_refusal(shader_around("", "x = x" + numbered_lines(3000, "&& x") + ";"),
                "this is nested more than 1024 levels deep");
}

TEST_CASE("the optimiser stops where code multiplies", "[limits]") {
  const std::string doubling = "namespace n0 { void f(inout float v) { v = sin(v); } }" +
                               numbered_lines(30, "namespace n$ { void f(inout float v) { n@::f(v); n@::f(v); } }");
  check_refusal(shader_around(doubling, "n30::f(x);"),
                "inlining this call to 'f' passes the limit of 2000000 instructions in a function");
  check_refusal(shader_around("", "float a[1000] = (float[1000])x, b[1000];" + numbered_lines(4100, "b = a; a = b;") +
                                      "x = a[1];"),
                "copying arrays and structs passes the limit of 8000000 members in a function");
}

TEST_CASE("a module grows in proportion to the jumps that meet and the variables that they carry", "[limits]") {
  const auto [opening, step] = GENERATE(table<std::string, std::string>({
      {"for (int i = 0; i < x; ++i) {", "v@ += x; if (v@ > 9) break;"},
      {"for (int i = 0; i < x; ++i) {", "v@ += x; if (v@ > 9) continue;"},
      {"switch (int(x)) {", "case @: v@ = x; break;"},
      {"switch (int(x)) {", "case @: v@ = x;"},
      {"switch (int(x)) {", "case @: v@ = 7; break;"},
      {"{", "if (x == @) v@ = sin(x); else"},
      {"{", "if (x == @) v@ = 7; else"},
  }));
  const std::string declaration = GENERATE("float v@ = @;", "int v@ = @;");
  const auto word_count = [&, opening = opening, step = step](size_t count) {
    const std::string body = numbered_lines(count, declaration) + opening + numbered_lines(count, step) + "{}}" +
                             numbered_lines(count, "x += v@;");
    const driver::Result result = compile_text(shader_around("", body), "-T ps_6_0 -Vd");
    require_success(result);
    return result.module.size();
  };
  CHECK(word_count(900) < 4 * word_count(300));
}

TEST_CASE("a variable that every arm of a long chain writes is still promoted", "[limits]") {
  const auto word_count = [](const std::string& declarations, std::string_view step) {
    const std::string body = declarations + numbered_lines(400, "float v@ = @;") + numbered_lines(400, step) + "{}" +
                             numbered_lines(400, "x += v@;");
    const driver::Result result = compile_text(shader_around("", body), "-T ps_6_0 -Vd");
    require_success(result);
    return result.module.size();
  };
  // Promoted, `same` is a constant and leaves no trace.
  CHECK(word_count("float same = 1;", "if (x == @) { same = 1; v@ = sin(x) * same; } else") ==
        word_count("", "if (x == @) { v@ = sin(x); } else"));
}

TEST_CASE("a deep chain keeps the constants that Vulkan needs, and unrolls no loop for them", "[limits]") {
  const std::string flags = GENERATE("-T ps_6_0 -Vd", "-T ps_6_0 -Vd -O1 -Gis");
  const std::string body = numbered_lines(300, "float v@ = @;") +
                           "Material m = {0, int2(1, 2)}; for (int i = 0; i < 1000000; ++i) {" +
                           numbered_lines(300, "if (x == @) v@ = sin(x); else") + "m.weight += x; x += 1; }" +
                           "x = t.SampleLevel(s, m.weight, 0, m.offset).x;" + numbered_lines(300, "x += v@;");
  require_success(compile_text(
      shader_around("Texture2D t; SamplerState s; struct Material { float weight; int2 offset; };", body), flags));
}

TEST_CASE("a loop with very many exits and variables keeps its constants", "[limits]") {
  const std::string body = numbered_lines(300, "float v@ = @;") +
                           "int q; Material m = {0, int2(1, 2)}; for (int i = 0; i < x; ++i) { m.weight += x;"
                           "[unroll] for (q = 0; q < 2; ++q) x += t.SampleLevel(s, x, 0, m.offset + q).x;" +
                           numbered_lines(300, "v@ += x; if (v@ > 9) break;") + "}" + numbered_lines(300, "x += v@;");
  require_success(
      compile_text(shader_around("Texture2D t; SamplerState s; struct Material { float weight; int2 offset; };", body),
                   "-T ps_6_0 -Vd"));
}

TEST_CASE("a name must fit in one instruction", "[limits]") {
  const std::string name(300000, 'n');
  const driver::Result result = compile_text(shader_around("Buffer<float> " + name + ';', "x = " + name + "[0];"));
  CHECK(result.messages.at(0).text == "a constant, copy or name needs more than SPIR-V's 65535 words");
}

TEST_CASE("the preprocessor has limits on macros, tokens and source", "[limits]") {
  check_refusal("#define WIDE(" + numbered_lines(1024, "p@, \\") + "last)",
                "the macro exceeds the limit of 1024 parameters");
  check_refusal("#define LONG(...) __VA_OPT__(" + std::string(65536, ';') + ')',
                "'__VA_OPT__' exceeds the limit of 65535 tokens");
  const std::string comment = "/*" + std::string(12 << 20, ' ') + "*/";
  check_refusal("#define FAR a" + comment + "b\n" + numbered_lines(200, "FAR"),
                "macros expand to more than the limit of 2 GiB of source");

  MemoryFileSystem files;
  files.files = {{"again", "#include \"again\"\n" + comment}, {"tokens", std::string(1 << 20, ';')}};
  CHECK(compile_text("#include \"again\"", "-T ps_6_0", files).messages.at(0).text ==
        "the shader exceeds the limit of 2 GiB of source");
  CHECK(compile_text(numbered_lines(17, "#include \"tokens\""), "-T ps_6_0", files).messages.at(0).text ==
        "the shader exceeds the limit of 16777216 tokens");
}

TEST_CASE("template instances have a limit", "[limits]") {
  const std::string tree = R"(
    template <int Depth, int Path> struct T { static const int v = T<Depth - 1, 2 * Path>::v + T<Depth - 1, 2 * Path + 1>::v; };
    template <int Path> struct T<0, Path> { static const int v = 1; };)";
  check_refusal(shader_around(tree, "x = T<18, 0>::v;"), "templates may have at most 262144 instances");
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
  check_refusal(shader_around(overloads, numbered_lines(750, "x = f(x);")),
                "templates may be tried with arguments at most 524288 times");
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
