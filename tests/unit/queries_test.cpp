#include "driver/options/command_line.h"
#include "driver/source_analysis.h"
#include "frontend/query/intrinsic_text.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

using frontend::NameKind;

// In the source, `$` and a character mark the position that follows them. Answers list the marks of their positions.
class MarkedSource {
 public:
  explicit MarkedSource(std::string_view main, std::string_view header = {}) {
    files_.files = {{"main.hlsl", unmark("main.hlsl", main)}, {"header.h", unmark("header.h", header)}};
    analysis.emplace(driver::parse_command_line(driver::split_arguments("-T lib_6_3")).options, "main.hlsl",
                     files_.open("main.hlsl"), files_);
  }

  std::string declarations(char mark) const { return marks_of(analysis->queries().declarations_of(marks_.at(mark))); }
  std::string uses(char mark) const { return marks_of(analysis->queries().uses_of(marks_.at(mark))); }
  std::string type(char mark) const { return analysis->queries().type_at(marks_.at(mark)); }
  std::optional<frontend::WrittenName> name(char mark) const { return analysis->queries().name_at(marks_.at(mark)); }

  std::optional<driver::SourceAnalysis> analysis;

 private:
  std::string unmark(std::string_view file, std::string_view marked) {
    std::string text;
    FilePosition position{file, 1, 1};
    for (size_t i = 0; i < marked.size(); ++i) {
      if (marked[i] == '$') {
        marks_[marked[++i]] = position;
        continue;
      }
      text += marked[i];
      ++position.column;
      if (marked[i] == '\n') position = {file, position.line + 1, 1};
    }
    return text;
  }

  std::string marks_of(const std::vector<frontend::WrittenName>& names) const {
    std::string marks;
    for (const frontend::WrittenName& name : names) {
      const auto mark = std::ranges::find_if(marks_, [&](const auto& entry) { return entry.second == name.position; });
      marks += mark == marks_.end() ? '?' : mark->first;
    }
    return marks;
  }

  MemoryFileSystem files_;
  std::map<char, FilePosition> marks_;
};

TEST_CASE("a name leads to the declaration in scope, and back", "[queries]") {
  const MarkedSource source(R"(
    static float $0size;
    float uncalled(int2 $1size) {
      { bool $2size = ::$3size > 0; if ($4size) return 1; }
      return $5si$6ze.x;$7
    })");
  CHECK(source.analysis->messages().empty());
  CHECK(source.declarations('3') == "0");
  CHECK(source.declarations('4') == "2");
  CHECK(source.declarations('6') == "1");
  CHECK(source.uses('0') == "3");
  CHECK(source.uses('1') == "5");
  CHECK(source.type('6') == "int2");
  CHECK(source.name('6').value().text == "size");
  CHECK(source.name('6').value().kind == NameKind::Parameter);
  CHECK(!source.name('7'));
  CHECK(source.uses('7').empty());
}

TEST_CASE("the end of the file is no token to ask about", "[queries]") {
  const MarkedSource source("float f(float x); static float2 v; static float n = v.");
  const FilePosition end{"main.hlsl", 1, 55};
  CHECK(source.analysis->queries().signatures_at(end).empty());
  CHECK(source.analysis->queries().members_after(end, "", [](std::string_view) { return true; }).empty());
}

TEST_CASE("a call leads to the overload that it chose, with its prototypes", "[queries]") {
  const MarkedSource source(R"(
    float $0f(float x);
    int $1f(int x, out int y) { return y = x; }
    float $2f(float x) { return x; }
    float $3f(float x);
    void g(float $7min) { int y; $4f(1.5); $5f(1, y); $6min($8min, 2); })");
  CHECK(source.declarations('4') == "023");
  CHECK(source.declarations('5') == "1");
  CHECK(source.uses('3') == "4");
  CHECK(source.type('5') == "int(int, out int)");
  CHECK(source.name('6').value().kind == NameKind::Intrinsic);
  CHECK(source.declarations('6').empty());
  CHECK(source.uses('7') == "8");
}

TEST_CASE("types, members and namespaces are found through includes and #line", "[queries]") {
  const MarkedSource source(R"(
    #include "header.h"
    #line 500 "elsewhere"
    struct Spot : $4scene::$5Light { float cone() { return $6range; } };
    float scene::Light::$alit() { return 1; }
    float f(Spot spot) { return spot.$7range + spot.$8lit() + scene::$cNear; })",
                            R"(
    namespace $0scene { struct $9Light; enum Zone { $bNear }; }
    namespace $dscene { struct $1Light { float $2range; float $3lit(); }; })");
  CHECK(source.analysis->messages().empty());
  CHECK(source.declarations('4') == "0d");
  CHECK(source.declarations('5') == "91");
  CHECK(source.uses('2') == "67");
  CHECK(source.declarations('8') == "3a");
  CHECK(source.declarations('c') == "b");
  CHECK(source.name('7').value().kind == NameKind::Field);
  CHECK(source.name('8').value().kind == NameKind::Method);
}

TEST_CASE("all instances of a template are one thing", "[queries]") {
  const MarkedSource source(R"(
    template <typename $0T> struct $1Box { $2T $3value; };
    template <typename U> U $4twice(U x) { return x + x; }
    float f($5Box<int> a, $6Box<float2> b) { return $7twice(a.$8value) + $9twice(b.$avalue).x; })");
  CHECK(source.uses('0') == "2");
  CHECK(source.uses('1') == "56");
  CHECK(source.uses('3') == "8a");
  CHECK(source.uses('4') == "79");
  CHECK(source.declarations('a') == "3");
  CHECK(source.type('8') == "int");
  CHECK(source.type('a') == "float2");
  CHECK(source.type('9') == "float2(float2)");
}

TEST_CASE("names are followed through macros", "[queries]") {
  const MarkedSource source(R"(
    static float $0scale;
    #define SCALED(x) ((x) * $1scale)
    #define DECLARE(name) static int name##_count;
    DECLARE($2light)
    DECLARE($3probe)
    float3 f(float3 $4v) { return $7SCALED($5v) + $6probe_count; })");
  CHECK(source.uses('0') == "1");
  CHECK(source.uses('4') == "5");
  CHECK(source.declarations('6') == "3");
  CHECK(source.uses('2').empty());
  CHECK(source.type('7') == "float3");
}

TEST_CASE("the type at a position is that of the innermost expression", "[queries]") {
  const MarkedSource source(R"(
    struct S { S operator+(S other) { return other; } };
    bool f(float4x4 m, float3 v, S $5s) { $6s + $7s; return $0dot(v.x$1y, m[0$2].zw) $3> 1.2$45f; })");
  CHECK(source.type('0') == "float");
  CHECK(source.type('1') == "float2");
  CHECK(source.type('2') == "float4");
  CHECK(source.type('3') == "bool");
  CHECK(source.type('4') == "float");
  CHECK(source.uses('5') == "67");
  CHECK(source.declarations('6') == "5");
}

TEST_CASE("code around mistakes is still understood", "[queries]") {
  const MarkedSource source(R"(
float $0half_of(float x) { return x / 2; }
float f(float $1a) {
  float b = (a + ;
  if (a > 0) {
    return $2half_of(absent);
  return $3a;
}
float $4g() { return $5half_of(1); }
float h() { return g(
)");
  CHECK(source.uses('0') == "25");
  CHECK(source.declarations('3') == "1");
  CHECK(source.name('4').value().kind == NameKind::Function);
}

TEST_CASE("every intrinsic has a summary", "[queries][coverage]") {
  std::string missing;
  for (const std::span<const frontend::Intrinsic> table : frontend::intrinsic_tables()) {
    for (const frontend::Intrinsic& row : table) {
      if (frontend::summary_of(row).empty()) missing.append(row.name) += ' ';
    }
  }
  INFO("add a line to frontend/query/intrinsic_summaries.def");
  CHECK(missing == "");
}

TEST_CASE("an analysis survives what ends a compilation", "[queries]") {
  const MarkedSource lacks_header(
      "float $0f() {\n#include \"absent.h\"\n} Absent $1a; void g(int $2k) { Absent b = $3k; }");
  REQUIRE(lacks_header.analysis->messages().size() == 1);
  CHECK(lacks_header.analysis->messages()[0].id == "include_not_found");
  CHECK(lacks_header.type('0') == "float()");
  CHECK(lacks_header.declarations('1') == "1");
  CHECK(lacks_header.uses('2') == "3");

  const MarkedSource runs_away("int $0n; template <int N> struct A { A<N + 1> next; }; static A<0> a;");
  CHECK(runs_away.analysis->messages().at(0).id == "instantiation_too_deep");
  CHECK(runs_away.type('0') == "int");

  const MarkedSource too_deep("int $0n = " + std::string(20000, '('));
  CHECK(too_deep.analysis->messages().at(0).id == "parser_nesting");
  CHECK(too_deep.type('0').empty());

  const MarkedSource not_text("\xFF\xFE\x01\xDC$0");
  CHECK(not_text.analysis->messages().at(0).id == "malformed_text");
  CHECK(!not_text.name('0'));
}

}  // namespace
}  // namespace hlslc::testing
