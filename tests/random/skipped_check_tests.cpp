// What a cook leaves unchecked must be what could not have changed its results or messages.

#include "tests/random/shared_compiles.h"

namespace hlslc::testing {
namespace {

constexpr std::string_view kMain = "\nfloat main() : SV_Target { return 0; }";

TEST_CASE("an uncalled body is checked once, whatever the other bodies hold", "[sharing]") {
  SharedCompiles compiles({.bytes = 0});
  compiles.files.write("main.hlsl", format_text("int f() {{ return N; }} int g() {{ return f(); }}\n"
                                                "struct S {{ int h() {{ return m; }} int m; }};{}",
                                                kMain));
  compiles.compile("main.hlsl", "-T ps_6_0 -DN=1");
  compiles.compile("main.hlsl", "-T ps_6_0 -DN=2");
  CHECK(compiles.cache.skipped_body_count() == 2);
}

TEST_CASE("an uncalled body is checked again when what it depends on differs", "[sharing]") {
  // Each is valid with A, and `f` has an error without it.
  const std::string source =
      GENERATE("static IF_A(float2, float) v; float f() { return v.y; }",
               "struct S { float f() { return m.y; } IF_A(float2, float) m; };",
               "namespace n { struct S { float f() { return m.y; } float g() { return 1; } IF_A(float2, float) m; }; }",
               "auto g() { return IF_A(float2, float)(IF_A(1 COMMA 2, 1)); } float f() { return g().y; }",
               "template <int N> auto g() { return (IF_A(float2, float))N; } void h() { g<1>(); } float f() { return "
               "g<1>().y; }",
               "template <int N> void g() { IF_A(, missing<N>();) } void h() { IF_A(g<1>();, ) } void f() { g<1>(); }",
               "template <int N> struct T {}; typedef T<1> U; void f() { U u; } IF_A(, template <> struct T<1> {};)",
               "template <int N> struct T { static int n; }; template <int N> int T<N>::n = 1; static T<1> t;\n"
               "int f() { return T<1>::n; } IF_A(, template <> int T<1>::n = 2;)",
               "struct S { int m; }; int f(S s, int a, int b) { return s.m < a > (b); }\n"
               "IF_A(, struct O { template <int N> int m(int) { return N; } };)",
               "int f() { return IF_A(1, missing); }");
  SharedCompiles compiles({.spacing = 1 << 20});
  compiles.files.write(
      "main.hlsl", "#define COMMA ,\n#ifdef A\n#define IF_A(a, b) a\n#else\n#define IF_A(a, b) b\n#endif\n" + source +
                       std::string(kMain));
  INFO(source);
  CHECK(compiles.compile("main.hlsl", "-T ps_6_0 -DA").succeeded);
  CHECK(!compiles.compile("main.hlsl", "-T ps_6_0").succeeded);
}

TEST_CASE("an uncalled body gives its warnings, and has its effects, in every compilation", "[sharing]") {
  SharedCompiles compiles({.spacing = 1 << 20});
  compiles.files.write("main.hlsl",
                       "float u; void set() { u = 1; } float cut(float4 v) { float2 c = v; return c.x; }\n"
                       "float main() : SV_Target { return u + N; }");
  for (const char* flags : {"-T ps_6_0 -Gec -DN=1", "-T ps_6_0 -Gec -DN=2"})
    CHECK(compiles.compile("main.hlsl", flags).messages.size() == 1);
}

TEST_CASE("an uncalled body is checked again when only its spacing differs", "[sharing]") {
  const auto [quiet, loud] =
      GENERATE(table<std::string, std::string>({{"if (v) /**/;", "if (v);"}, {"v = - 1.5;", "v = -1.5;"}}));
  SharedCompiles compiles;
  compiles.files.write("main.hlsl",
                       format_text("void f(int v) {{\n#if LOUD\n{}\n#else\n{}\n#endif\n}}{}", loud, quiet, kMain));
  CHECK(compiles.compile("main.hlsl", "-T ps_6_0 -WX -DLOUD=0").succeeded);
  CHECK(!compiles.compile("main.hlsl", "-T ps_6_0 -WX -DLOUD=1").succeeded);
}

struct HeaderEdit {
  std::string before;
  std::string after;
  std::string shader;
  bool is_confirmed;
  std::string flags = "-T ps_6_0";
};

TEST_CASE("after an edit to a header, a shader's own code is checked only if the edit can matter to it", "[sharing]") {
  const std::string reads_u = "float main() : SV_Target { return u; }";
  const HeaderEdit edit = GENERATE_COPY(values<HeaderEdit>({
      {"int f() { return 1; } float u;", "int f() { if (true) { return 2; } return 3; } float u;", reads_u, true},
      {"int f() { return 1; } float u;", "// moved\n\nint f() {\n return 1;\n}\n#line 7\nfloat u;", reads_u, false},
      {"int f() { return 1; }\nfloat u;", "// moved\n\nint f() {\n return 1;\n}\n#line 7\nfloat u;", reads_u, true},
      {"float u;\nfloat v;", "float u;\n#line 1\nfloat v;", reads_u, true},
      {"#line 1\nfloat u;\n#line 1\nfloat v;", "float u;\nfloat v;", reads_u, false},
      {"float u;", "#line 1 \"other.h\"\nfloat u;", reads_u, false},
      {"template <int N> int f() { return 1; } float u;", "template <int N> int f() { return N; } float u;", reads_u,
       true},
      {"template <int N> int f() { return 1; } float u;", "template <int N> int f() { return +; } float u;", reads_u,
       false},
      {"template <int N> int f() { return 1; }", "template <int N> int f() { return N; }",
       "float main() : SV_Target { return f<2>(); }", false},
      {"int f() { return 1; } float u;", "int f() { return missing; } float u;", reads_u, false},
      {"float u; void f() { }", "float u; void f() { u = 1; }", reads_u, false, "-T ps_6_0 -Gec"},
      {"float u; void f() { u = 1; }", "float u; void f() { }", reads_u, false, "-T ps_6_0 -Gec"},
      // Warnings, in the header and after it.
      {"float u; void f(float4 v) { }", "float u; void f(float4 v) { float2 c = v; }", reads_u, false},
      {"float u; void f(float4 v) { float2 c = v; }", "float u; void f(float4 v) {\n float2 d = v; }", reads_u, true},
      {"float u; void f() { }", "float u; void f() { ; }", "void g(float4 v) { float2 c = v; }" + reads_u, true},
      {"float u; void f() { }", "float u; void f() { ; }", "float2 main(float4 v : V) : SV_Target { return v; }",
       false},
      {"float g(); float f(int) { return 1; } float f() { return 2; }",
       "float g(); float f(int) { return g(); } float f() { return 2; }",
       "float g() { float unset; return unset; } float main() : SV_Target { return f(); }", false},
      // A new warning has the text of one that a template gives later.
      {"template <class T> float2 t(T v) { return v; } void f(float4 v) { }",
       "template <class T> float2 t(T v) { return v; } void f(float4 v) { float2 c = v; }",
       "float2 main() : SV_Target { return t((float4)1); }", false},
      // The tokens are the same, but not the warnings.
      {"template <int N> int t(int v) { if (v) /**/; return v; }",
       "template <int N> int t(int v) { if (v); return v; }", "float main() : SV_Target { return t<1>(2); }", false},
      {"#define N - 1.5", "#define N -1.5", "float main() : SV_Target { int a = N; return a; }", false},
      {"#define EARLY _Pragma(\"warning(disable : 3206)\")\n#define LATE",
       "#define LATE _Pragma(\"warning(disable : 3206)\")\n#define EARLY",
       "void f(float4 v) { EARLY float2 c = v; LATE }\nfloat main() : SV_Target { return 0; }", false},
      {"template <int N> int t(int a) { return a & ID(a == a & a); }",
       "template <int N> int t(int a) { return a & a == a & a; }", "float main() : SV_Target { return t<1>(2); }",
       false, "-T ps_6_0 -Wall -DID(x)=x"},
      // The header's macro is in the shader's own uncalled function.
      {"float u;\n#define M 1", "float u;\n#define M missing", "int f() { return M; }" + reads_u, false},
      // The shader's own struct changes how the new body is read.
      {"float u; struct S { int m; }; int f(S s, int a, int b) { return 1; }",
       "float u; struct S { int m; }; int f(S s, int a, int b) { return s.m < a > (b); }",
       "struct O { template <int N> int m(int) { return N; } };" + reads_u, false},
  }));
  SharedCompiles compiles;
  compiles.files.write("common.h", edit.before);
  compiles.files.write("main.hlsl", "#include \"common.h\"\n" + edit.shader);
  INFO(edit.after);
  REQUIRE(compiles.compile("main.hlsl", edit.flags).succeeded);
  compiles.files.write("common.h", edit.after);
  compiles.compile("main.hlsl", edit.flags);
  CHECK(compiles.was_confirmed == edit.is_confirmed);
}

}  // namespace
}  // namespace hlslc::testing
