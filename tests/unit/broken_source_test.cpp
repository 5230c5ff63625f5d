// Damages each file of shaders/ as typing does, and checks what an analysis still knows.

#include <random>
#include <set>

#include "driver/options/command_line.h"
#include "driver/source_analysis.h"
#include "frontend/preprocess/scanner.h"
#include "tests/harness/catch.h"
#include "tests/harness/compile.h"

namespace hlslc::testing {
namespace {

using frontend::TokenKind;

// Reads each file once, so that the analyses share its tokens.
class SharedFiles : public DiskFileSystem {
 public:
  std::shared_ptr<const SourceFile> open(const std::string& path) override {
    const auto [entry, is_new] = files_.try_emplace(path);
    if (is_new) entry->second = DiskFileSystem::open(path);
    return entry->second;
  }

 private:
  std::map<std::string, std::shared_ptr<const SourceFile>> files_;
};

class Specimen {
 public:
  struct Token {
    TokenKind kind;
    size_t offset;
    size_t length;
    bool is_in_directive;
    size_t item;  // which top-level declaration holds it
    bool is_in_template;
    bool ends_statement;
  };

  explicit Specimen(std::string file) : path(std::move(file)), text(read_text(path)) {
    const char* profile = path.ends_with(".fx") ? "fx_5_0" : "lib_6_6";
    options_ =
        driver::parse_command_line(std::vector<std::string>{"-T", profile, "-I", source_path("shaders/uber")}).options;
    scan();
    const std::set<size_t> offsets = declared_offsets(text);
    for (size_t i = 0; i < tokens.size(); ++i) {
      // What is inside a template is checked only if an instance is asked for, perhaps by the damaged code.
      if (offsets.contains(tokens[i].offset) && !tokens[i].is_in_directive && !tokens[i].is_in_template)
        declared.push_back(i);
    }
  }

  // Those of `expected` that an analysis of this text does not know as declarations.
  std::string forgotten(const std::string& damaged, const std::vector<size_t>& expected) {
    const std::set<size_t> offsets = declared_offsets(damaged);
    std::string names;
    for (const size_t index : expected) {
      if (!offsets.contains(tokens[index].offset)) names += describe(index);
    }
    return names;
  }

  std::string describe(size_t index) const {
    const Token& token = tokens[index];
    const auto line = std::count(text.begin(), text.begin() + static_cast<ptrdiff_t>(token.offset), '\n') + 1;
    return format_text("'{}' on line {}; ", text.substr(token.offset, token.length), line);
  }

  std::string path;
  std::string text;
  std::vector<Token> tokens;
  std::vector<size_t> declared;  // the tokens that are the names of declarations

 private:
  void scan() {
    frontend::Scanner scanner(text);
    bool is_in_directive = false;
    bool is_in_template = false;
    size_t item = 0;
    int depth = 0;
    int parentheses = 0;
    bool is_in_annotations = false;
    for (frontend::RawToken raw = scanner.next(); raw.kind != TokenKind::EndOfFile; raw = scanner.next()) {
      if (raw.starts_line) is_in_directive = raw.kind == TokenKind::Hash;
      // A struct's `;` belongs to it.
      const bool ends_struct = raw.kind == TokenKind::Semicolon && depth == 0 && !tokens.empty() &&
                               tokens.back().kind == TokenKind::RightBrace;
      if (ends_struct && !is_in_directive) --item;
      is_in_template = is_in_template || (raw.text == "template" && !is_in_directive);
      if (path.ends_with(".fx") && depth == 0)
        is_in_annotations = raw.kind == TokenKind::Less || (is_in_annotations && raw.kind != TokenKind::Greater);
      const bool ends_statement = raw.kind == TokenKind::Semicolon && parentheses == 0 && !is_in_annotations;
      tokens.push_back({raw.kind, raw.offset, raw.text.size(), is_in_directive, item, is_in_template, ends_statement});
      if (is_in_directive) continue;
      parentheses += (raw.kind == TokenKind::LeftParen) - (raw.kind == TokenKind::RightParen);
      depth += (raw.kind == TokenKind::LeftBrace) - (raw.kind == TokenKind::RightBrace);
      if (depth > 0 || (!ends_statement && raw.kind != TokenKind::RightBrace)) continue;
      ++item;
      is_in_template = false;
    }
  }

  std::set<size_t> declared_offsets(const std::string& source) {
    std::vector<size_t> line_starts{0};
    for (size_t at = 0; (at = source.find('\n', at)) != source.npos;) line_starts.push_back(++at);
    const driver::SourceAnalysis analysis(options_, path, std::make_shared<SourceFile>(source), files_);
    std::set<size_t> offsets;
    for (const frontend::WrittenName& name : analysis.queries().declarations_in(path))
      offsets.insert(line_starts.at(name.position.line - 1) + name.position.column - 1);
    return offsets;
  }

  Options options_;
  SharedFiles files_;
};

std::vector<std::string> example_shaders() {
  std::vector<std::string> paths = source_files("shaders");
  std::erase_if(paths, [](const std::string& path) { return path.ends_with(".cfg"); });
  return paths;
}

// The position of the token that ends the declaration. A variable is whole at its `;`, even in an unfinished block.
size_t end_of_declaration(const Specimen& specimen, size_t name) {
  const auto& tokens = specimen.tokens;
  size_t end = name;
  for (size_t i = name; i < tokens.size() && tokens[i].item == tokens[name].item && !tokens[end].ends_statement; ++i) {
    if (!tokens[i].is_in_directive) end = i;
  }
  return end;
}

TEST_CASE("a file that is cut at any token keeps the declarations before the cut", "[broken][random]") {
  size_t checked = 0;
  for (const std::string& path : example_shaders()) {
    Specimen specimen(path);
    std::map<size_t, size_t> ends;
    for (const size_t name : specimen.declared) ends[name] = end_of_declaration(specimen, name);
    for (size_t cut = 0; cut < specimen.tokens.size(); ++cut) {
      std::vector<size_t> whole = specimen.declared;
      std::erase_if(whole, [&](size_t name) { return ends[name] >= cut; });
      checked += whole.size();
      const std::string lost = specimen.forgotten(specimen.text.substr(0, specimen.tokens[cut].offset), whole);
      if (!lost.empty()) FAIL_CHECK(path << ", cut before " << specimen.describe(cut) << "forgets " << lost);
    }
  }
  CHECK(checked > 100000);
}

TEST_CASE("a file that loses random tokens keeps the declarations that lost none", "[broken][random]") {
  const char* setting = std::getenv("HLSLC_DELETION_ROUNDS");
  const int rounds = setting ? std::stoi(setting) : 100;
  size_t checked = 0;
  for (const std::string& path : example_shaders()) {
    Specimen specimen(path);
    std::mt19937 random(1);
    for (int round = 0; round < rounds; ++round) {
      std::string damaged = specimen.text;
      std::string deleted;
      std::vector<size_t> whole = specimen.declared;
      for (int count = 1 + round % 3; count > 0; --count) {
        const size_t index = random() % specimen.tokens.size();
        const Specimen::Token& token = specimen.tokens[index];
        damaged.replace(token.offset, token.length, token.length, ' ');
        deleted += specimen.describe(index);
        // A damaged directive may rightly hide or change any of the code.
        std::erase_if(whole,
                      [&](size_t name) { return token.is_in_directive || specimen.tokens[name].item == token.item; });
      }
      checked += whole.size();
      const std::string lost = specimen.forgotten(damaged, whole);
      if (!lost.empty()) FAIL_CHECK(path << ", without " << deleted << "forgets " << lost);
    }
  }
  CHECK(checked > 10000);
}

}  // namespace
}  // namespace hlslc::testing
