// An editor's analysis that starts from the last version's headers must say what a fresh one would.

#include <random>

#include "driver/options/flag_parser.h"
#include "driver/source_analysis.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

using driver::SourceAnalysis;

std::string text_of(FilePosition position) {
  return format_text("{}:{}:{}", position.file, position.line, position.column);
}

std::string text_of(std::span<const frontend::WrittenName> names) {
  std::string text;
  for (const frontend::WrittenName& name : names) {
    text += format_text("{} {} {} {}{}{}; ", text_of(name.position), name.text, static_cast<int>(name.kind),
                        name.is_declaration, name.is_read_only, name.is_local);
  }
  return text;
}

std::string text_of(std::span<const frontend::Completion> items) {
  std::string text;
  for (const frontend::Completion& item : items) text += format_text("{} {}; ", item.name, item.detail);
  return text;
}

// The messages with their fixes, and the answer to each kind of query.
std::vector<std::string> all_answers(const SourceAnalysis& analysis, std::span<const FilePosition> positions) {
  std::vector<driver::Message> messages = analysis.messages();
  for (driver::Message& message : messages) message.lists_fix = true;
  std::vector<std::string> answers{driver::format_messages(messages)};
  const frontend::Queries& queries = analysis.queries();
  const auto is_wanted = [](std::string_view name) { return name.size() < 7; };
  if (!positions.empty()) answers.push_back(text_of(queries.names_usable_at(positions[0], is_wanted)));
  for (const FilePosition position : positions) {
    answers.push_back(text_of(queries.members_after(position, "", is_wanted)));
    answers.push_back(text_of(queries.definitions_of(position)) + text_of(queries.uses_of(position)));
    answers.push_back(queries.type_at(position));
    for (const frontend::Meaning& meaning : queries.meanings_at(position))
      answers.push_back(format_text("{} = {} at {}", meaning.declaration, meaning.value, text_of(meaning.declared_at)));
    for (const frontend::CallSignature& signature : queries.signatures_at(position))
      answers.push_back(format_text("{} {}", signature.text, signature.is_chosen));
  }
  for (const std::string_view file : {"main.hlsl", "header.h"}) {
    answers.push_back(text_of(queries.names_in(file)));
    for (const frontend::OutlineItem& item : queries.outline_of(file))
      answers.push_back(format_text("{} {} {}", item.detail, text_of(item.begin), text_of(item.end)));
  }
  for (const frontend::LikelyEntryPoint& entry : queries.likely_entry_points()) answers.push_back(entry.name);
  return answers;
}

class EditedSource {
 public:
  EditedSource(std::string header, std::string_view rest) {
    files.files = {{"header.h", std::move(header)}, {"main.hlsl", "#include \"header.h\"\n" + std::string(rest)}};
  }

  std::string& main() { return files.files["main.hlsl"]; }
  std::string& header() { return files.files["header.h"]; }

  // Returns whether any work was saved.
  bool compare(std::span<const FilePosition> positions = {}) {
    const Options options = driver::parse_command_line(driver::split_arguments(flags)).options;
    const SourceAnalysis fresh(options, "main.hlsl", files.open("main.hlsl"), files, focus);
    const SourceAnalysis shared(options, "main.hlsl", files.open("main.hlsl"), files, focus, &kept);
    const std::vector<std::string> expected = all_answers(fresh, positions);
    const std::vector<std::string> actual = all_answers(shared, positions);
    INFO(flags << "\n" << header() << "\n----\n" << main());
    const auto [wrong, right] = std::ranges::mismatch(actual, expected);
    CHECK((wrong == actual.end() ? "no more" : *wrong) == (right == expected.end() ? "no more" : *right));
    error_count = std::ranges::count(shared.messages(), Severity::Error, &driver::Message::severity);
    return shared.skipped_token_count() > 0;
  }

  MemoryFileSystem files;
  std::string flags = "-T lib_6_6";
  driver::Focus focus{driver::Focus::Kind::Files, {"main.hlsl"}};
  driver::KeptHeaders kept;
  ptrdiff_t error_count = 0;
};

class Typist {
 public:
  explicit Typist(uint32_t seed) : random_(seed) {}

  size_t pick(size_t count) { return random_() % count; }

  // The start of a line that seems to follow an outermost declaration.
  size_t pick_cut(std::string_view text) {
    std::vector<size_t> cuts;
    int depth = 0;
    for (size_t i = 0; i + 1 < text.size(); ++i) {
      depth += (text[i] == '{') - (text[i] == '}');
      if (depth == 0 && (text[i] == ';' || text[i] == '}') && text[i + 1] == '\n') cuts.push_back(i + 2);
    }
    return cuts.size() > 1 ? cuts[pick(cuts.size() - 1)] : 0;
  }

  // Types or deletes something at or after `first`, and returns where.
  size_t edit(std::string& text, size_t first, std::string_view other_file) {
    constexpr std::string_view kFragments[] = {
        "{",
        "}",
        "(",
        ")",
        ";",
        ".",
        ",",
        "<",
        "::",
        "x",
        " float ",
        "\n",
        "/*",
        "struct ",
        "template <class T> ",
        "\nusing namespace vk;\n",
        "\nstruct Late { int x; typedef int y; template <int N> int get(); };\n"};
    const size_t at = pick(6) == 0 ? first : first + pick(text.size() + 1 - first);
    const std::string copied(other_file.substr(pick(other_file.size() + 1), pick(60)));
    switch (pick(4)) {
      case 0: text.erase(at, 1 + pick(2) * pick(20)); break;
      case 1: text.insert(at, copied); break;
      default: text.insert(at, kFragments[pick(std::size(kFragments))]);
    }
    return at;
  }

 private:
  std::mt19937 random_;
};

FilePosition position_in(std::string_view file, std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {file, static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(before.size() - before.rfind('\n'))};
}

TEST_CASE("random edits give the same answers with kept headers", "[random][sharing][queries]") {
  constexpr std::string_view kOpenings[] = {"#pragma dxc diagnostic error \"-Weverything\"\n",
                                            "#pragma pack_matrix(row_major)\n",
                                            "#define float4 half4\n",
                                            "#define UNREAD\n",
                                            "static int early;\n",
                                            "#error early\n"};
  constexpr std::string_view kFlags[] = {"-WX", "-Zpr", "-Wall", "-HV 2018", "-Duint=int", "-T lib_6_6"};
  constexpr size_t kFirstEditable = std::string_view("#include \"header.h\"\n").size();
  const char* setting = std::getenv("HLSLC_EDIT_SEEDS");
  const uint32_t seed = GENERATE_COPY(range(0U, setting ? static_cast<uint32_t>(std::stoi(setting)) : 1U));
  const std::vector<std::string> paths = source_files(GENERATE("tests/execution", "tests/spirv"));
  Typist typist(seed);
  size_t shared_count = 0;
  size_t broken_count = 0;
  for (size_t i = seed % 8; i < paths.size(); i += 8) {
    if (!paths[i].ends_with(".hlsl")) continue;
    const TestFile file(paths[i]);
    const size_t cut = typist.pick_cut(file.input);
    if (cut == 0) continue;
    INFO("seed " << seed << ", " << file.path);
    EditedSource source(file.input.substr(0, cut), file.input.substr(cut));
    const std::string flags = "-T cs_6_6 " + file.runs("").front();
    source.files.files["output.hlsli"] = read_text(source_path("tests/execution/intrinsics/output.hlsli"));
    source.flags = flags;
    if (typist.pick(2) == 0) source.focus.small_source = 0;
    const std::map<std::string, std::string> whole = source.files.files;
    for (int step = 0; step < 12; ++step) {
      if (typist.pick(3) == 0) source.files.files = whole;
      const size_t at = typist.edit(source.main(), kFirstEditable, source.header());
      const FilePosition positions[] = {
          position_in("main.hlsl", source.main(), at),
          position_in("main.hlsl", source.main(), source.main().rfind('.', typist.pick(source.main().size()))),
          position_in("header.h", source.header(), typist.pick(source.header().size() + 1))};
      const size_t rare = typist.pick(24);
      if (rare == 0) typist.edit(source.header(), 0, source.main());
      if (rare == 1) source.main().insert(0, kOpenings[typist.pick(std::size(kOpenings))]);
      if (rare == 2) source.flags = format_text("{} {}", flags, kFlags[typist.pick(std::size(kFlags))]);
      if (rare == 3) source.focus.small_source = source.focus.small_source ? 0 : SIZE_MAX;
      const bool is_shared = source.compare(positions);
      shared_count += is_shared;
      broken_count += is_shared && source.error_count > 0;
    }
  }
  CHECK(shared_count > 50);
  CHECK(broken_count > 25);
}

TEST_CASE("an edited document may change how its header is read", "[sharing][queries]") {
  const auto [header, rest] = GENERATE(table<std::string, std::string>({
      {"template <int N> struct A { static const int b = 2; }; int f(int c) { return (A<0>::b) - c; }",
       "template <> struct A<1> { typedef int b; };"},
      {"struct S { int m; }; int f(S s, int a, int b) { return s.m < a > (b); }",
       "struct O { template <int N> int m(int) { return N; } };"},
      {"int f() { int ext_result_id = 1; return ext_result_id; }", "using namespace vk;"},
      {"int f(int a, int b) { return a < b > (1); }", "float broken = ;"},
      {"float late(float); float f() { return late(2); }", "float late(float x) { return x; }"},
      {"float f() { float u; return u; }", "float main() : SV_Target { return f(); }"},
      {"namespace n {\nint f() { return 1; }", "}"},
      {"struct S { int a; }", "s;"},
      {"static int a;", "stray\nfloat b;"},
  }));
  EditedSource source(header + '\n', "int own;");
  source.flags = "-T ps_6_0 -HV 2018";
  source.compare();
  source.main() = "#include \"header.h\"\n" + rest;
  source.compare();
}

TEST_CASE("headers are kept through a document's errors, and follow its pragmas and macros", "[sharing][queries]") {
  EditedSource source("float f(float4 v) { float2 cut = v; return cut.x + GAIN; }\n", "");
  const auto shares = [&](std::string_view before, std::string_view after) {
    source.main() = format_text("{}\n#include \"header.h\"\n{}\nstatic int last;", before, after);
    return source.compare();
  };
  CHECK(!shares("#define GAIN 1", ""));
  for (const char* typed : {"float g(", "float g() {", "float g() { f(1). }", "}", "float g() { return f(1); }"})
    CHECK(shares("#define GAIN 1", typed));
  CHECK(shares("#define GAIN 1\n#pragma dxc diagnostic ignored \"-Wconversion\"", ""));
  CHECK(!shares("#define GAIN 1\n#pragma dxc diagnostic error \"-Wconversion\"", ""));
  CHECK(source.error_count == 1);
  CHECK(!shares("#define GAIN nothing", ""));
  CHECK(source.error_count == 1);
  CHECK(!shares("#define GAIN 2", ""));
  CHECK(shares("#define GAIN 2", ""));
}

TEST_CASE("an analysis that is still in use keeps its answers", "[sharing][queries]") {
  EditedSource source("struct S { int a; };\n", "static S first;");
  const Options options = driver::parse_command_line(driver::split_arguments(source.flags)).options;
  const SourceAnalysis held(options, "main.hlsl", source.files.open("main.hlsl"), source.files, source.focus,
                            &source.kept);
  source.main() += "static S second;";
  CHECK(!source.compare());
  CHECK(held.queries().declarations_in("main.hlsl").size() == 1);
}

TEST_CASE("kept headers are dropped before old versions fill the memory", "[sharing][queries]") {
  EditedSource source("struct S { int a; };\n", "static S s; //" + std::string(size_t{1} << 20, ' '));
  std::string outcomes;
  for (int step = 0; step < 7; ++step) {
    source.main() += 'x';
    outcomes += source.compare() ? 'y' : 'n';
  }
  CHECK(outcomes == "nyyyyny");
}

}  // namespace
}  // namespace hlslc::testing
