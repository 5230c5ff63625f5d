#include "frontend/preprocess/scanner.h"

#include <cstring>

#include "support/text.h"

namespace hlslc::frontend {
namespace {

// Skips any line splices. A splice is a backslash and a line end, and may have spaces between the two.
const char* skip_splices(const char* cursor) {
  while (*cursor == '\\') {
    const char* after = cursor + 1;
    while (*after == ' ' || *after == '\t') ++after;
    if (*after != '\n') break;
    cursor = after + 1;
  }
  return cursor;
}

// The backslash that joins the line ending at `line_end` to the next, or null.
const char* splice_before(const char* line_end, const char* limit) {
  while (line_end > limit && (line_end[-1] == ' ' || line_end[-1] == '\t')) --line_end;
  return line_end > limit && line_end[-1] == '\\' ? line_end - 1 : nullptr;
}

// In Shift-JIS, some common characters have 0x5C, a backslash, as their second byte. That must not splice a comment's
// line.
bool ends_inside_shift_jis_character(std::string_view text) {
  if (text.empty() || static_cast<uint8_t>(text.back()) < 0x80) return false;
  std::string_view rest = text;
  while (const size_t length = utf8_length(rest)) rest.remove_prefix(length);
  if (rest.empty()) return false;
  size_t i = 0;
  while (i < text.size()) {
    const auto byte = static_cast<uint8_t>(text[i]);
    i += (byte >= 0x81 && byte <= 0x9F) || (byte >= 0xE0 && byte <= 0xFC) ? 2 : 1;
  }
  return i > text.size();
}

const char* find_or_end(const char* from, const char* end, char wanted) {
  const void* found = std::memchr(from, wanted, static_cast<size_t>(end - from));
  return found ? static_cast<const char*>(found) : end;
}

size_t unusual_space_length(std::string_view text) {
  if (text.starts_with('\v') || text.starts_with('\f')) return 1;
  if (text.starts_with("\u00A0")) return 2;
  for (const std::string_view space : {"\u3000", "\uFEFF", "\u202F", "\u200B"}) {
    if (text.starts_with(space)) return space.size();
  }
  return text.starts_with('\xA0') ? 1 : 0;  // Latin-1's no-break space
}

}  // namespace

bool Scanner::skip_unusual_space() {
  const char* start = cursor_;
  if (*start == '\n' || *start == '\0') return false;
  if (*start == '\\') {
    cursor_ = skip_splices(start);
    return cursor_ != start;
  }
  if (*start == '/') {
    skip_comment();
  } else {
    cursor_ += unusual_space_length({start, static_cast<size_t>(end_ - start)});
  }
  follows_space_ |= cursor_ != start;
  return cursor_ != start;
}

bool Scanner::skip_comment() {
  const char* second = skip_splices(cursor_ + 1);
  if (*second == '/') skip_line_comment();
  if (*second == '*') skip_block_comment(second + 1);
  return *second == '/' || *second == '*';
}

void Scanner::skip_line_comment() {
  for (const char* line = cursor_;; line = cursor_ + 1) {
    cursor_ = find_or_end(line, end_, '\n');
    const char* splice = cursor_ == end_ ? nullptr : splice_before(cursor_, line);
    if (!splice || ends_inside_shift_jis_character({line, static_cast<size_t>(splice - line)})) return;
  }
}

// Searches for the slash of `*/`, since comments have far fewer slashes than stars.
void Scanner::skip_block_comment(const char* inside) {
  for (const char* slash = inside; (slash = find_or_end(slash, end_, '/')) != end_; ++slash) {
    const char* before = slash;
    while (before && before > inside && before[-1] == '\n') before = splice_before(before - 1, inside);
    if (before && before > inside && before[-1] == '*') {
      cursor_ = slash + 1;
      return;
    }
  }
  unclosed_comment_ = cursor_;
  cursor_ = end_;
}

void Scanner::skip_quoted() {
  const char quote = *cursor_++;
  for (bool escaped = false; *(cursor_ = skip_splices(cursor_)) != '\n' && cursor_ != end_;) {
    const char c = *cursor_++;
    if (c == quote && !escaped) return;
    escaped = c == '\\' && !escaped;
  }
}

std::string_view Scanner::skip_line() {
  const char* start = cursor_;
  for (;;) {
    cursor_ += std::strcspn(cursor_, "\n/\\\"'");
    const char c = *cursor_;
    if (c == '\n' || c == '\0') return {start, static_cast<size_t>(cursor_ - start)};
    if (c == '"' || c == '\'') {
      skip_quoted();
    } else if (!skip_unusual_space()) {
      ++cursor_;
    }
  }
}

void Scanner::skip_to_directive() {
  while (peek() != '\0' && !(*cursor_ == '#' && starts_line_)) {
    starts_line_ = false;
    skip_line();
  }
}

bool Scanner::scan_header_name(RawToken& token) {
  skip_space(false);
  if (*cursor_ != '"' && *cursor_ != '<') return false;
  const size_t length = 1 + std::strcspn(cursor_ + 1, *cursor_ == '"' ? "\"\n" : ">\n");
  if (cursor_[length] == '\n' || cursor_[length] == '\0') return false;
  token = {TokenKind::String, false, true, offset(), {cursor_, length + 1}};
  cursor_ += length + 1;
  return true;
}

// A splice may cut a token in two. Match again in a copy without splices, doubling it until the token ends inside.
void Scanner::rescan_across_splices(RawToken& token) {
  const char* start = token.text.data();
  if (token.text.empty() || skip_splices(cursor_) == cursor_) return;
  size_t length = 0;
  for (size_t window = 2 * token.text.size() + 16; length == 0; window *= 2) {
    joined_.clear();
    for (const char* c = start; joined_.size() < window && *c != '\n' && c != end_; c = skip_splices(c + 1)) {
      joined_ += *c;
    }
    const char* matched_end = joined_.data();
    token.kind = match_token(matched_end);
    const auto matched = static_cast<size_t>(matched_end - joined_.data());
    if (joined_.size() < window || matched <= window / 2) length = matched;
  }
  token.text = {joined_.data(), length};
  for (cursor_ = start; length > 0; --length) cursor_ = skip_splices(cursor_) + 1;
}

}  // namespace hlslc::frontend
