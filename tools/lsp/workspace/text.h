#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frontend/preprocess/token.h"
#include "support/source_file.h"

namespace hlslc::lsp {

using frontend::TokenKind;

struct TextToken {
  TokenKind kind;
  bool is_in_directive;
  bool starts_directive;
  uint32_t begin;
  uint32_t end;
};

// One version of a file, with its lines and its tokens before preprocessing. Lines count from 0, and offsets count the
// bytes of the normalised text.
class Text {
 public:
  Text(std::string file_path, std::shared_ptr<const SourceFile> file, bool starts_with_mark = false);

  const std::string path;
  const std::shared_ptr<const SourceFile> source;
  const bool has_mark;  // the editor's copy starts with a byte-order mark, which it counts as a character

  std::string_view view() const { return source->text; }
  uint32_t size() const { return static_cast<uint32_t>(source->text.size()); }
  uint32_t line_count() const { return static_cast<uint32_t>(line_starts_.size()); }
  uint32_t line_of(uint32_t offset) const;
  // The end of the text for a line past the last.
  uint32_t start_of(uint32_t line) const { return line < line_count() ? line_starts_[line] : size(); }
  // Without its line end.
  std::string_view line(uint32_t index) const;

  // Those of inactive text too.
  std::span<const TextToken> tokens() const;
  // Past either end, these give EndOfFile and no text. So `index - 1` needs no test.
  TokenKind kind(size_t index) const { return index < tokens().size() ? tokens()[index].kind : TokenKind::EndOfFile; }
  std::string_view spelling(size_t index) const;
  // The first token that ends after the offset.
  size_t token_from(uint32_t offset) const;
  // The identifier that holds the offset or ends there.
  std::optional<size_t> word_at(uint32_t offset) const;
  std::vector<size_t> find_word(std::string_view word) const;

  // The tokens of the directive that holds this token, as the index of its `#` and the index after its last.
  std::pair<size_t, size_t> directive_around(size_t index) const;
  // As in "define". Empty for a token outside directives.
  std::string_view directive_name(size_t index) const;
  // The parameter that this word is, if it is one of a `#define`.
  std::optional<size_t> macro_parameter(size_t index) const;
  // The name in each `#define` of the word.
  std::vector<size_t> find_defines(std::string_view word) const;
  // As written in each `#include`, without quotes. A macro that stands for a source's path counts too.
  const std::vector<std::string>& included_names() const;

 private:
  void scan() const;

  std::vector<uint32_t> line_starts_{0};
  mutable bool is_scanned_ = false;
  mutable std::vector<TextToken> tokens_;
  mutable std::vector<std::string> included_names_;
};

using TextPtr = std::shared_ptr<const Text>;

struct Span {
  TextPtr text;
  uint32_t begin = 0;
  uint32_t end = 0;

  static Span of_token(const TextPtr& text, size_t index) {
    return {text, text->tokens()[index].begin, text->tokens()[index].end};
  }
  std::string_view view() const { return text->view().substr(begin, end - begin); }
};

struct TextEdit {
  Span span;
  std::string replacement;
};

// Whether the pattern's letters are in the name in order, in any case.
bool matches_loosely(std::string_view pattern, std::string_view name);

}  // namespace hlslc::lsp
