#include "tools/lsp/features/pasting.h"

#include <algorithm>

namespace hlslc::lsp {
namespace {

constexpr uint8_t kPaste = 1;
constexpr uint8_t kStart = 2;
constexpr uint8_t kEnd = 4;

}  // namespace

PasteSearch::PasteSearch(const Snapshot& texts, std::string word) : word_(std::move(word)) {
  std::vector<std::pair<const Text*, size_t>> definitions;  // by the macro's name
  for (const auto& [path, text] : texts) {
    for (const size_t index : text->find_word("define")) {
      if (index > 0 && text->tokens()[index - 1].starts_directive) definitions.emplace_back(text.get(), index + 1);
    }
  }
  // A macro has the parts of those that it names.
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [text, name] : definitions) {
      Parts found = 0;
      for (size_t i = name + 1, end = text->directive_around(name - 1).second; i < end; ++i) {
        if (const Parts parts = parts_of(*text, i); parts && !text->macro_parameter(i)) found |= parts;
      }
      if (!found) continue;
      Parts& known = macros_[text->spelling(name)];
      has_grown = has_grown || (found & ~known) != 0;
      known |= found;
    }
  }
}

PasteSearch::Parts PasteSearch::parts_of(const Text& text, size_t index) const {
  if (text.kind(index) == TokenKind::HashHash) return kPaste;
  if (text.kind(index) != TokenKind::Identifier && text.kind(index) != TokenKind::Number) return 0;
  const std::string_view piece = text.spelling(index);
  const auto macro = macros_.find(piece);
  Parts parts = macro == macros_.end() ? 0 : macro->second;
  if (piece.size() < word_.size() && word_.starts_with(piece)) parts |= kStart;
  if (piece.size() < word_.size() && word_.ends_with(piece)) parts |= kEnd;
  return parts;
}

std::vector<size_t> PasteSearch::find_in(const Text& text) const {
  std::vector<size_t> found;
  for (size_t name = 0; name < text.tokens().size(); ++name) {
    if (text.kind(name) != TokenKind::Identifier || text.tokens()[name].is_in_directive) continue;
    const auto macro = macros_.find(text.spelling(name));
    if (macro == macros_.end() || (macro->second & kPaste) == 0) continue;
    Parts parts = macro->second;
    int depth = 0;
    for (size_t i = name + 1; i < text.tokens().size() && (depth > 0 || text.kind(i) == TokenKind::LeftParen); ++i) {
      depth += (text.kind(i) == TokenKind::LeftParen) - (text.kind(i) == TokenKind::RightParen);
      parts |= parts_of(text, i);
    }
    if (parts == (kPaste | kStart | kEnd)) found.push_back(name);
  }
  return found;
}

}  // namespace hlslc::lsp
