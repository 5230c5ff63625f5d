#include "frontend/preprocess/preprocessor.h"

#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

struct Preprocessing {
  // The tokens with a space between each two, or the first error.
  std::string run(std::string source) {
    frontend::Includes includes(compilation, files);
    std::string text;
    try {
      const auto file = std::make_shared<SourceFile>(std::move(source));
      if (shares_scan) frontend::share_scan(*file);
      auto& main_file = includes.add_main_file("main.hlsl", file);
      tokens = frontend::preprocess(compilation, includes, main_file).tokens;
      tokens.pop_back();
    } catch (const CompilationAborted&) {
      tokens.clear();
    }
    for (const Diagnostic& diagnostic : compilation.diagnostics.all()) {
      if (diagnostic.severity == Severity::Error) return "error: " + diagnostic.message.text;
    }
    for (const frontend::Token& token : tokens)
      text.append(text.empty() ? "" : " ").append(spelling_of(token, compilation.symbols));
    return text;
  }

  // Everything that later phases could tell apart.
  std::string describe_outcome() const {
    std::string text;
    for (const frontend::Token& token : tokens) {
      text += format_text("{} {} {} {} {}\n", spelling_of(token, compilation.symbols), token.spelling.index,
                          token.location.index, bool{token.starts_line}, bool{token.follows_space});
    }
    for (const Diagnostic& diagnostic : compilation.diagnostics.all())
      text += format_text("{} {}\n", diagnostic.range.first.index, diagnostic.message.text);
    return text;
  }

  bool shares_scan = false;
  Options options;
  MemoryFileSystem files;
  Compilation compilation{options};
  std::vector<frontend::Token> tokens;
};

// Also checks that replaying a shared scan makes no difference.
std::string expand(const std::string& source) {
  Preprocessing scanning;
  Preprocessing replaying{.shares_scan = true};
  scanning.files.files = replaying.files.files = {{"odd/*name", "found"}, {"odd\'name", "found"}};
  std::string result = scanning.run(source);
  replaying.run(source);
  CHECK(replaying.describe_outcome() == scanning.describe_outcome());
  return result;
}

std::string condition(const std::string& text) {
  return expand("#define ONE 1\n#if " + text + "\nyes\n#else\nno\n#endif");
}

std::string repeat(std::string_view text, size_t count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST_CASE("the scanner takes the longest token") {
  CHECK(expand("a+++++b>>=c<<=d...e::f->g") == "a ++ ++ + b >>= c <<= d ... e :: f -> g");
  CHECK(expand("1.5e+3f+.5h 0x1Fu 1.xxx 1.#INF 1..y") == "1.5e+3f + .5h 0x1Fu 1.xxx 1.#INF 1..y");
  CHECK(expand(R"("a\"b"'\''"//"x)") == R"("a\"b" '\'' "//" x)");
  CHECK(expand("größe=色") == "größe = 色");
  CHECK(expand("a/**/b/*/ */c/***/d//e\nf") == "a b c d f");
}

TEST_CASE("the second reader of a file scans it for all") {
  const SourceFile file("#if 0\na b\n#endif\n");
  CHECK(frontend::share_scan(file) == nullptr);
  const frontend::ScannedFile* scan = frontend::share_scan(file);
  REQUIRE(scan != nullptr);
  CHECK(scan->tokens.size() == 10);
  CHECK(frontend::share_scan(file) == scan);
}

TEST_CASE("a shared scan gives way where a directive reads text in its own way") {
  CHECK(expand("#include <odd/*name>\na /* b */ c\n#if 0\nd\n#endif\ne") == "found a c e");
  CHECK(expand("#include <odd'name> // '\na") == "found a");
  CHECK(expand("#warning don't /* x\na */ b") == "a * / b");
  CHECK(expand("#warning one /* x\na */ two\nb") == "b");
  CHECK(expand("#error  /* why */ it's \\\n so") == "error: #error /* why */ it's \\\n so");
  CHECK(expand("#if 0\n## a\n b # endif\n#if 1\n#else\n#endif x\n#elif 1\nc\n#elif (\nd\n#endif") == "c");
  CHECK(expand("#define F(x) x\nF\n#define G\n(1) F") == "F ( 1 ) F");
  CHECK(expand("a /* b") == "error: this comment has no closing '*/'");
}

TEST_CASE("the quick scanner agrees with the full one on every pair of neighbours") {
  std::vector<std::string> pieces = {"a", "_Z9", "1",  "1.5e", "\"s\"", "'c'", "$",      "é",   "@",
                                     "`", " ",   "\t", "\n ;", "\\\n",  "M",   "\u00A0", "/**/"};
  for (const size_t length : {15, 16, 17, 56, 57, 58, 59, 60, 61, 64, 65}) {
    for (const char filler : {'w', '7', ' '}) pieces.emplace_back(length, filler);
  }
  pieces.insert(pieces.end(), std::begin(frontend::kPunctuationSpellings), std::end(frontend::kPunctuationSpellings));
  std::string source = "#define M m\n";
  for (const std::string& left : pieces) {
    for (const std::string& right : pieces) source.append("; ; ").append(left).append(right).append("= x /**/\n");
  }
  CHECK(expand(source).starts_with("; ; aa = x ; ; a_Z9 = x"));
}

TEST_CASE("a word that the quick scanner has met can become a macro, and stop being one") {
  const std::string use = "; word a_word_of_over_sixteen" + std::string(100, ' ') + "\n";
  CHECK(expand(use + "#define word 1\n#define a_word_of_over_sixteen 2\n" + use +
               "#pragma push_macro(\"word\")\n#undef word\n" + use + "#pragma pop_macro(\"word\")\n" + use) ==
        "; word a_word_of_over_sixteen ; 1 2 ; word 2 ; 1 2");
}

TEST_CASE("line splices join anything") {
  CHECK(expand("flo\\\nat +\\\n\\\n= \"a\\\nb\" 1e\\ \t\n+3") == "float += \"ab\" 1e+3");
  CHECK(expand("a/\\\n* x *\\\n/b // c \\\nd\ne") == "a b e");
  CHECK(expand("#def\\\nine A\\\n(x) x\nA(1)") == "1");
  CHECK(expand(repeat("name\\\n", 100) + " x") == repeat("name", 100) + " x");
}

TEST_CASE("files give the same tokens however they were saved") {
  using namespace std::string_literals;
  for (const std::string& source :
       {"#define A \\\r\n 1\r\nA b\r\n"s, "#define A \\\r 1\rA b\r"s, "\xEF\xBB\xBF#define A 1\nA b"s, "1 b\x1A"s,
        "1\u00A0b"s, "1\0b\0"s, "\xFF\xFE\x31\0 \0b\0"s, "\xFE\xFF\0\x31\0 \0b"s, "// g\xE9n\xE9ral\n1 b"s,
        "// \x95\x5C\n1 b"s}) {
    CHECK(expand(source) == "1 b");
  }
  CHECK(expand("// 色\\\nhidden\nb") == "b");
}

TEST_CASE("a macro is not expanded inside itself") {
  CHECK(expand("#define A A + B\n#define B A\nA B") == "A + A A + B");
  CHECK(expand("#define F(x) x\n#define A F(A)\nF(A)") == "A");
  CHECK(expand("#define F(x) x G\n#define G(x) F(x)\nF(1)(2)") == "1 2 G");
  CHECK(expand("#define F(x) [x]\n#define OPEN F(OPEN\nOPEN)") == "[ OPEN ]");
  CHECK(expand("#define F(x) [x]\nF(F(1))") == "[ [ 1 ] ]");
}

TEST_CASE("a macro with parameters needs a parenthesis") {
  CHECK(expand("#define F(x) <x>\nF + F\n/**/ (1) F") == "F + < 1 > F");
  CHECK(expand("#define F (x)\nF") == "( x )");
  CHECK(expand("#define F(x) <x>\n#define EMPTY\nF EMPTY (1)") == "F ( 1 )");
  CHECK(expand("#define F(a, b) b a\nF((1, 2),)") == "( 1 , 2 )");
  CHECK(expand("#define F(a) a\nF(\n#if 0\n1\n#else\n2\n#endif\n)") == "2");
}

TEST_CASE("# and ## take their operands unexpanded") {
  const std::string macros = "#define N 4\n#define S(x) #x\n#define XS(x) S(x)\n#define J(a, b) a##b\n";
  CHECK(expand(macros + "S(N) XS(N) S( a  +\nb ) S()") == R"("N" "4" "a + b" "")");
  CHECK(expand(macros + R"(S("\n" '"'))") == R"("\"\\n\" '\"'")");
  CHECK(expand(macros + "J(float, N) J(<, <=) J(, N) J(N, ) J(,) J(a b, c d)") == "floatN <<= 4 4 a bc d");
  CHECK(expand("#define J(a, b, c) x a##b##c\nJ(1,,3) J(,,3)") == "x 13 x 3");

  Preprocessing legacy;
  legacy.options.dialect.legacy_macro_expansion = true;
  CHECK(legacy.run(macros + "J(float, N) S(N)") == "float4 \"N\"");
}

TEST_CASE("variadic macros") {
  CHECK(expand("#define F(a, ...) a: __VA_ARGS__ #__VA_ARGS__\nF(1, 2,3) F(1)") == "1 : 2 , 3 \"2,3\" 1 : \"\"");
  CHECK(expand("#define F(a, rest...) f(a, ##rest)\nF(1) F(1, 2)") == "f ( 1 ) f ( 1 , 2 )");
  CHECK(expand("#define E\n#define F(...) a __VA_OPT__((b, __VA_ARGS__)) c\nF() F(E) F(1)") == "a c a c a ( b , 1 ) c");
  CHECK(expand("#define F(...) a##__VA_OPT__(b c)##d\nF() F(1)") == "ad ab cd");
}

TEST_CASE("conditions compute in 64 bits") {
  for (const char* text :
       {"1 + 2 * 3 == 7", "-1 < 0", "-1 > 0u", "(1 << 40) >> 39 == 2", "-8 >> 1 == -4", "-7 / 2 == -3",
        "0x10 + 010 + 0b10 == 26", "'a' == 97 && '\\n' == 10", "1 || 1 / 0", "0 ? 1 % 0 : 1", "(1 ? -1 : 0u) > 0",
        "(1 ? 0 : 1 ? 1 : 1) == 0", "true && !false && !UNKNOWN", "~0 == -1",
        "defined ONE && defined(ONE) && !defined TWO", "(-9223372036854775807 - 1) / -1 < 0",
        "18446744073709551615 > 0", "(6 & 3 | 8 ^ 1) == 11", "defined(__has_include)"}) {
    INFO(text);
    CHECK(condition(text) == "yes");
    CHECK(condition(format_text("!({})", text)) == "no");
  }
  CHECK(expand("#define HAS defined(X)\n#define X 0\n#if HAS\nyes\n#endif") == "yes");
}

TEST_CASE("inactive text is only searched for conditionals") {
  CHECK(expand("#if 0\ndon't\n#bad\n#if 1 +\n#else\n#endif\n/*\n#endif\n*/ \"/*\"\nx # endif\n /**/ # elif 1\na\n#elif "
               "1/0\n#else\n#endif") == "a");
  CHECK(expand("#if 0\nx \\\n#endif\n// \\\n#endif\n#elifndef X\na\n#endif") == "a");
}

TEST_CASE("built-in macros describe the place and the target") {
  CHECK(expand("#define L __LINE__\nL\n#line 40 \"a\\\\b.hlsl\"\nL __FILE__\n# 7\nL __FILE__") ==
        R"(2 40 "a\\b.hlsl" 7 "a\\b.hlsl")");
  CHECK(expand("#define TWICE(x) x x\nTWICE(__COUNTER__) __COUNTER__") == "0 0 1");

  Preprocessing mesh;
  mesh.options.profile = {Stage::Mesh, 6, 5};
  mesh.options.target.environment = Environment::Vulkan1_2;
  mesh.options.dialect = {.version = 2018, .native_16bit_types = true};
  mesh.options.defines = {{"A", "\\"}, {"F(x)", "-x"}};
  CHECK(
      mesh.run("__SHADER_TARGET_STAGE __SHADER_STAGE_MESH __SHADER_TARGET_MINOR __SPIRV_MINOR_VERSION__ __HLSL_VERSION "
               "__HLSL_ENABLE_16_BIT __spirv__ F(2)") == "13 13 5 5 2018 1 1 - 2");
}

TEST_CASE("pragmas take effect where they stand") {
  Preprocessing run;
  CHECK(run.run("#define F(x) c x\n#define R row_major\na\n#pragma pack_matrix(R)\nb "
                "F(_Pragma(\"pack_matrix(column_major)\") d)") == "a b c d");
  std::string orders;
  for (const frontend::Token& token : run.tokens) orders += token.packs_row_major ? 'r' : 'c';
  CHECK(orders == "crrc");
  CHECK(expand("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA") == "A 1");
}

TEST_CASE("includes are sought beside their includers, then in the include folders") {
  Preprocessing run;
  run.options.include_folders = {"first", "second"};
  run.files.files = {{"lib/a.h", "#include \"b.h\"\n#include \"c.h\"\n#include <b.h>\n"},
                     {"lib/b.h", "beside"},
                     {"c.h", "outer"},
                     {"first/c.h", "wrong"},
                     {"second/b.h", "angled"},
                     {"first/d.h", "first"},
                     {"second/d.h", "wrong"}};
  CHECK(run.run("#include \".\\\\lib\\a.h\"\n#define NAME <d.h>\n#include NAME\n"
                "#if __has_include(NAME) && __has_include(\"c.h\") && !__has_include(<none.h>)\nfound\n#endif") ==
        "beside outer angled first found");
}

TEST_CASE("a guarded file is read once, and only a whole guard counts") {
  Preprocessing run;
  run.files.files = {{"once.h", "#pragma once\nonce"},
                     {"guard.h", "// Guarded\n#ifndef G\n#define G\nguard\n#endif\n"},
                     {"tail.h", "#if !defined(T)\n#define T\n#endif\ntail"},
                     {"else.h", "#ifndef E\n#define E\n#else\nelse\n#endif"}};
  const std::string all = "#include \"once.h\"\n#include \"guard.h\"\n#include \"tail.h\"\n#include \"else.h\"\n";
  CHECK(run.run(all + all + "#undef G\n#include \"guard.h\"\n#include \"x/../once.h\"") ==
        "once guard tail tail else guard");
  CHECK(run.files.requests.size() == 5);
}

TEST_CASE("each limit of the preprocessor gives its error") {
  CHECK(expand("#define F(a) a\n" + repeat("F(", 256) + "x" + repeat(")", 256)) == "x");
  CHECK(expand("#define F(a) a\n" + repeat("F(", 257) + "x" + repeat(")", 257)) ==
        "error: macro arguments nest deeper than the limit of 256");
  CHECK(condition(repeat("(", 9999)) == "error: the condition nests deeper than the limit of 256");
  CHECK(expand("#define D(a) a a a a a a a a\n" + repeat("D(", 20) + "x" + repeat(")", 20)) ==
        "error: macros expand to more than the limit of 16777216 tokens");
  CHECK(expand("#define J(a) a##a\n#define D(a) J(a)\n" + repeat("D(", 60) + "x" + repeat(")", 60)) ==
        "error: '#' and '##' make more than the limit of 64 MiB of text");
  CHECK(expand("#include \"main.hlsl\"") == "error: includes nest deeper than the limit of 200");

  Preprocessing doubling;
  for (int i = 0; i < 40; ++i)
    doubling.files.files[std::to_string(i)] = repeat(format_text("#include \"{}\"\n", i + 1), 2);
  doubling.files.files["40"] = "";
  CHECK(doubling.run("#include \"0\"") == "error: the shader exceeds the limit of 100000 inclusions");
}

TEST_CASE("preprocessed text gives the same tokens again") {
  const std::string source =
      "#define P +\n#define E\n#define N 1\n#define S /\nP+ -E- N.5 S/**/S*x a E b\n"
      "#pragma pack_matrix(row_major)\n\n\n  float4x4 m; __LINE__";
  const driver::Result result = compile_text(source, "-P");
  require_success(result);
  Preprocessing again;
  CHECK(again.run(result.preprocessed) == expand(source));
  CHECK(again.tokens.back().packs_row_major);
  CHECK(result.preprocessed.ends_with("\n\n  float4x4 m; 9\n"));
}

}  // namespace
}  // namespace hlslc::testing
