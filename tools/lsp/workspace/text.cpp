#include "tools/lsp/workspace/text.h"

#include <algorithm>

#include "frontend/preprocess/scanner.h"
#include "support/text.h"
#include "tools/lsp/workspace/listing.h"

namespace hlslc::lsp {

Text::Text(std::string file_path, std::shared_ptr<const SourceFile> file, bool starts_with_mark)
    : path(std::move(file_path)), source(std::move(file)), has_mark(starts_with_mark) {
  for (size_t end = view().find('\n'); end != std::string_view::npos; end = view().find('\n', end + 1))
    line_starts_.push_back(static_cast<uint32_t>(end + 1));
}

uint32_t Text::line_of(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1);
}

std::string_view Text::line(uint32_t index) const {
  const std::string_view rest = view().substr(start_of(index));
  return index + 1 < line_count() ? rest.substr(0, line_starts_[index + 1] - line_starts_[index] - 1) : rest;
}

void Text::scan() const {
  is_scanned_ = true;
  frontend::Scanner scanner(view());
  bool is_in_directive = false;
  for (frontend::RawToken raw = scanner.next(); raw.kind != TokenKind::EndOfFile; raw = scanner.next()) {
    if (raw.starts_line) is_in_directive = raw.kind == TokenKind::Hash;
    const bool is_include =
        is_in_directive && !raw.starts_line && tokens_.back().starts_directive && raw.text == "include";
    tokens_.push_back({raw.kind, is_in_directive, is_in_directive && raw.starts_line, raw.offset, scanner.offset()});
    if (raw.kind == TokenKind::String && is_in_directive && spelling(tokens_.size() - 3) == "define") {
      const std::string_view name = raw.text.substr(1, raw.text.size() - 2);
      if (is_source_path(name)) included_names_.emplace_back(name);
    }
    if (!is_include || !scanner.scan_header_name(raw)) continue;
    tokens_.push_back({TokenKind::String, true, false, raw.offset, scanner.offset()});
    included_names_.emplace_back(raw.text.substr(1, raw.text.size() - 2));
  }
  tokens_.shrink_to_fit();
}

std::span<const TextToken> Text::tokens() const {
  if (!is_scanned_) scan();
  return tokens_;
}

const std::vector<std::string>& Text::included_names() const {
  if (!is_scanned_) scan();
  return included_names_;
}

std::string_view Text::spelling(size_t index) const {
  if (index >= tokens().size()) return {};
  return view().substr(tokens_[index].begin, tokens_[index].end - tokens_[index].begin);
}

size_t Text::token_from(uint32_t offset) const {
  return static_cast<size_t>(std::ranges::upper_bound(tokens(), offset, {}, &TextToken::end) - tokens().begin());
}

std::optional<size_t> Text::word_at(uint32_t offset) const {
  const size_t next = token_from(offset);
  if (kind(next) == TokenKind::Identifier && tokens_[next].begin <= offset) return next;
  if (kind(next - 1) == TokenKind::Identifier && tokens_[next - 1].end == offset) return next - 1;
  return std::nullopt;
}

std::vector<size_t> Text::find_word(std::string_view word) const {
  std::vector<size_t> found;
  for (size_t at = view().find(word); at != std::string_view::npos; at = view().find(word, at + word.size())) {
    const size_t index = token_from(static_cast<uint32_t>(at));
    if (kind(index) == TokenKind::Identifier && tokens_[index].begin == at && spelling(index) == word)
      found.push_back(index);
  }
  return found;
}

std::pair<size_t, size_t> Text::directive_around(size_t index) const {
  size_t first = index;
  while (!tokens()[first].starts_directive) --first;
  size_t end = index + 1;
  while (end < tokens_.size() && tokens_[end].is_in_directive && !tokens_[end].starts_directive) ++end;
  return {first, end};
}

std::string_view Text::directive_name(size_t index) const {
  if (index >= tokens().size() || !tokens_[index].is_in_directive) return {};
  const auto [first, end] = directive_around(index);
  return first + 1 < end ? spelling(first + 1) : "#";
}

std::optional<size_t> Text::macro_parameter(size_t index) const {
  if (directive_name(index) != "define") return std::nullopt;
  const auto [first, end] = directive_around(index);
  const size_t open = first + 3;
  if (index <= open || kind(open) != TokenKind::LeftParen || tokens_[open].begin != tokens_[open - 1].end)
    return std::nullopt;
  for (size_t i = open + 1; i < end && kind(i) != TokenKind::RightParen; ++i) {
    if (spelling(i) == spelling(index)) return i;
  }
  return std::nullopt;
}

std::vector<size_t> Text::find_defines(std::string_view word) const {
  std::vector<size_t> found = find_word(word);
  std::erase_if(found,
                [&](size_t i) { return i < 2 || !tokens_[i - 2].starts_directive || spelling(i - 1) != "define"; });
  return found;
}

bool matches_loosely(std::string_view pattern, std::string_view name) {
  size_t matched = 0;
  for (size_t i = 0; i < name.size() && matched < pattern.size(); ++i)
    matched += to_ascii_lower(name[i]) == to_ascii_lower(pattern[matched]);
  return matched == pattern.size();
}

}  // namespace hlslc::lsp
