#pragma once

#include <string>
#include <string_view>

#include "frontend/preprocess/token.h"

namespace hlslc::frontend {

// A token before it is interned and given a location, so independent of any compilation.
struct RawToken {
  TokenKind kind;
  bool starts_line;
  bool follows_space;
  uint32_t offset;
  std::string_view text;  // without line splices; valid until the next token is scanned
};

// `start` is the location of the text's first character.
inline Token make_token(const RawToken& raw, SourceLocation start, SymbolTable& symbols) {
  Token token{raw.kind, raw.starts_line, raw.follows_space};
  token.location = {start.index + raw.offset};
  if (raw.kind < TokenKind::LeftParen || raw.kind == TokenKind::Unknown) token.spelling = symbols.intern(raw.text);
  return token;
}

// Advances over the one token at `cursor`, which is not at a space or a comment. From grammar/scanner.re.
TokenKind match_token(const char*& cursor);

// Splits normalised text, which a NUL must follow, into preprocessing tokens. The tokens depend on the text alone.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : begin_(text.data()), end_(text.data() + text.size()), cursor_(begin_) {}

  RawToken next() {
    skip_space(true);
    return scan();
  }

  // Gives EndOfFile at the end of the line, and stays there.
  RawToken next_on_line() {
    skip_space(false);
    return scan();
  }

  // The first character of the next token, or NUL at the end of the text.
  char peek() {
    skip_space(true);
    return *cursor_;
  }

  // The `"name"` or `<name>` that comes next on the line, inside which nothing is an escape or a comment.
  bool scan_header_name(RawToken& token);
  // The rest of the line as it is written, whether or not it forms tokens.
  std::string_view skip_line();
  // Passes over text without forming tokens, up to the next `#` that starts a line or to the end.
  void skip_to_directive();

  void move_within_line(uint32_t offset) {
    cursor_ = begin_ + offset;
    starts_line_ = follows_space_ = false;
  }

  uint32_t offset() const { return static_cast<uint32_t>(cursor_ - begin_); }
  bool has_unclosed_comment() const { return unclosed_comment_ != nullptr; }
  uint32_t unclosed_comment_offset() const { return static_cast<uint32_t>(unclosed_comment_ - begin_); }

 private:
  void skip_space(bool past_line_ends) {
    const char* cursor = cursor_;
    for (;; ++cursor) {
      const auto c = static_cast<uint8_t>(*cursor);
      if (c == ' ' || c == '\t') continue;
      if (c == '\n' && past_line_ends) {
        starts_line_ = true;
        continue;
      }
      follows_space_ |= cursor != cursor_;
      cursor_ = cursor;
      if ((c != '/' && c != '\\' && c >= ' ' && c < 0x80) || !skip_unusual_space()) return;
      cursor = cursor_ - 1;
    }
  }

  RawToken scan() {
    const char* start = cursor_;
    RawToken token{match_token(cursor_), starts_line_, follows_space_, static_cast<uint32_t>(start - begin_), {}};
    token.text = {start, static_cast<size_t>(cursor_ - start)};
    if (*cursor_ == '\\') rescan_across_splices(token);
    starts_line_ = follows_space_ = false;
    return token;
  }

  bool skip_unusual_space();
  bool skip_comment();
  void skip_line_comment();
  void skip_block_comment(const char* inside);
  void skip_quoted();
  void rescan_across_splices(RawToken& token);

  const char* begin_;
  const char* end_;
  const char* cursor_;
  const char* unclosed_comment_ = nullptr;
  bool starts_line_ = true;
  bool follows_space_ = false;
  std::string joined_;
};

}  // namespace hlslc::frontend
