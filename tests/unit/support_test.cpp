#include "support/compilation.h"
#include "support/json.h"
#include "support/json_writer.h"
#include "support/messages/check.h"
#include "support/messages/preprocess.h"
#include "support/messages/warnings.h"
#include "support/path.h"
#include "support/small_vector.h"
#include "support/suggestion.h"
#include "tests/harness/catch.h"
#include "tests/harness/values.h"

namespace hlslc::testing {
namespace {

std::string_view suggest(std::string_view wrong) {
  Suggester suggester(wrong);
  for (const std::string_view name : {"normalize", "normal", "Sample", "simple", "x"}) suggester.consider(name);
  return suggester.best();
}

TEST_CASE("suggestions are near, and prefer a change of case") {
  CHECK(suggest("normalise") == "normalize");
  CHECK(suggest("nromal") == "normal");
  CHECK(suggest("sample") == "Sample");
  CHECK(suggest("y").empty());
  CHECK(suggest("tangent").empty());
}

TEST_CASE("paths are joined and simplified as text") {
  CHECK(join_path("./a//b/", ".\\c\\\\d.h") == "a/b/c/d.h");
  CHECK(join_path("a", "../b.h") == "a/../b.h");
  CHECK(join_path("a", "/b.h") == "/b.h");
  CHECK(join_path("a", "C:\\b.h") == "C:/b.h");
  CHECK(simplify_path("../a/b/../../../c") == "../../c");
  CHECK(simplify_path("/a/../b") == "/b");
  const PathMapping mappings[] = {{"/home", "old"}, {"/home/me/", ""}};
  CHECK(map_path("/home/me/a.hlsl", mappings) == "a.hlsl");
  CHECK(map_path("/home/you/a.hlsl", mappings) == "old/you/a.hlsl");
}

TEST_CASE("symbols are dense and equal for equal text") {
  SymbolTable symbols;
  for (int round = 0; round < 2; ++round) {
    for (uint32_t i = 1; i <= 300; ++i) {
      const std::string name = std::string(i % 20, 'x') + std::to_string(i);
      REQUIRE(symbols.intern(name).index == i);
      REQUIRE(symbols.text({i}) == name);
    }
  }
  CHECK(!symbols.intern(""));
}

TEST_CASE("arenas align what they give, and small vectors grow") {
  Arena arena;
  arena.copy_text("odd");
  CHECK(reinterpret_cast<uintptr_t>(arena.make<double>(1.0)) % alignof(double) == 0);
  SmallVector<int, 2> items;
  for (int i = 0; i < 100'000; ++i) items.push_back(i);
  CHECK(arena.copy(items)[99'999] == 99'999);
}

TEST_CASE("warning pragmas apply by position, whatever the order of the reports") {
  Options options;
  options.warnings.as_errors = true;
  Compilation compilation(options);
  Diagnostics& diagnostics = compilation.diagnostics;
  const uint32_t main = compilation.sources.add_file("main", "0123456789").index;
  const uint32_t header = compilation.sources.add_file("header", "0123456789", {main + 3}).index;
  diagnostics.push_warning_levels();
  diagnostics.set_warning_level({header + 5}, "conversion", WarningLevel::Ignored);
  diagnostics.pop_warning_levels({main + 7});

  const auto is_reported = [&](uint32_t location) {
    const uint32_t before = diagnostics.error_count();
    diagnostics.report(SourceLocation{location}, msg::implicit_narrowing("float", "half"));
    return diagnostics.error_count() > before;
  };
  CHECK(is_reported(main + 8));
  CHECK(!is_reported(main + 5));
  CHECK(!is_reported(header + 6));
  CHECK(is_reported(header + 2));
  CHECK(is_reported(main + 1));
}

TEST_CASE("a warning pragma that replaces the last one keeps those before it, and a pop brings the old one back") {
  Options options;
  Compilation compilation(options);
  Diagnostics& diagnostics = compilation.diagnostics;
  const uint32_t main = compilation.sources.add_file("main", "0123456789").index;
  diagnostics.set_warning_level({main + 1}, "uninitialized", WarningLevel::Error);
  diagnostics.set_warning_level({main + 2}, "conversion", WarningLevel::Error);
  diagnostics.push_warning_levels();
  diagnostics.set_warning_level({main + 4}, "conversion", WarningLevel::Ignored);
  diagnostics.pop_warning_levels({main + 7});

  const MessageText narrowing = msg::implicit_narrowing("float", "half");
  const auto is_error = [&](const MessageText& message, uint32_t location) {
    const uint32_t before = diagnostics.error_count();
    diagnostics.report(SourceLocation{location}, message);
    return diagnostics.error_count() > before;
  };
  CHECK(is_error(narrowing, main + 3));
  CHECK(!is_error(narrowing, main + 5));
  CHECK(is_error(msg::uninitialised_read("x"), main + 5));
  CHECK(is_error(narrowing, main + 8));
}

TEST_CASE("diagnostics are dropped with their notes when repeated, hidden or past the limit") {
  Options options;
  options.warnings = {.settings = {{"#warnings", WarningLevel::Ignored}}, .as_errors = true, .error_limit = 2};
  Compilation compilation(options);
  Diagnostics& diagnostics = compilation.diagnostics;
  diagnostics.report({}, msg::warning_directive("a"));
  diagnostics.report({}, msg::note_reason("a's note"));
  diagnostics.report({}, msg::pragma_message("advice"));
  CHECK(diagnostics.error_count() == 0);
  for (const char* text : {"b", "b", "c", "d"}) {
    diagnostics.report({}, msg::error_directive(text));
    diagnostics.report({}, msg::note_reason("note"));
  }
  std::string shown;
  for (const Diagnostic& diagnostic : diagnostics.all()) shown += diagnostic.message.text + ' ';
  CHECK(shown == "advice #error b note #error c note ");
  CHECK(diagnostics.error_count() == 4);
  CHECK(diagnostics.reached_error_limit());
}

TEST_CASE("execution tests notice wrong values") {
  const Bytes bytes = encode_values("1.5 int -2 uint16 7*2 half 0.5 nan");
  CHECK(bytes == Bytes{0, 0, 0xC0, 0x3F, 0xFE, 0xFF, 0xFF, 0xFF, 7, 0, 7, 0, 0, 0x38, 0, 0x7E});
  CHECK(compare_values("1.500001 int -2 _ half 0.5 nan", bytes, 1e-5).empty());
  CHECK(compare_values("1.51 int 2", bytes, 1e-5) == "value 0 is 1.5, not 1.51\nvalue 1 is -2, not 2\n");
  CHECK(compare_values("_*5", bytes, 0) == "there are only 16 bytes\n");
}

TEST_CASE("JSON that is written as it goes is the text of the document") {
  const std::string awkward = "a\"b\\c\n\x01 \xC3\xA9 \xFF";
  JsonWriter writer;
  writer.object([&] {
    writer.key("none");
    writer.array([] {});
    writer.key("some");
    writer.array([&] {
      const auto add = [&](auto value) {
        writer.item();
        writer.value(value);
      };
      add(std::string_view(awkward));
      add(-3);
      add(2.0);
      add(false);
      writer.item();
      writer.object([] {});
    });
  });
  CHECK(writer.finish() == json_text({{"none", Json::array()}, {"some", {awkward, -3, 2.0, false, Json::object()}}}));
}

}  // namespace
}  // namespace hlslc::testing
