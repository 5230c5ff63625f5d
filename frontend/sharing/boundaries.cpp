#include "frontend/sharing/boundaries.h"

#include <algorithm>

#include "support/hash_index.h"

namespace hlslc::frontend {

std::vector<Boundary> find_boundaries(std::span<const Token> tokens, SymbolTable& symbols, Symbol last_word,
                                      uint64_t seed, size_t spacing) {
  const Symbol namespace_word = symbols.intern("namespace");
  std::vector<Boundary> boundaries;
  uint64_t hash = seed;
  uint32_t depth = 0;
  size_t earliest = spacing;
  bool ends_with_brace = false;  // as a function or a namespace does, and a struct does not
  for (uint32_t i = 0; i + 2 < tokens.size() && tokens[i].spelling != last_word; ++i) {
    const Token& token = tokens[i];
    hash = hash * 0x9E3779B1 + (uint64_t{token.location.index} << 32 | token.spelling.index);
    if (token.kind == TokenKind::LeftBrace) {
      if (depth++ == 0)
        ends_with_brace =
            i > 1 && (tokens[i - 1].kind == TokenKind::RightParen || tokens[i - 2].spelling == namespace_word);
      continue;
    }
    if (token.kind == TokenKind::RightBrace) --depth;
    if (depth != 0 || i < earliest) continue;
    const bool ends = token.kind == TokenKind::Semicolon || (token.kind == TokenKind::RightBrace && ends_with_brace);
    if (!ends || tokens[i + 1].kind == TokenKind::Semicolon) continue;
    boundaries.push_back({i + 1, hash_combine(hash, i)});
    earliest = i + spacing;
  }
  return boundaries;
}

bool are_alike(std::span<const Token> a, std::span<const Token> b) {
  return std::ranges::equal(a, b, [](const Token& first, const Token& second) {
    return first.location == second.location && first.spelling == second.spelling && first.kind == second.kind &&
           first.packs_row_major == second.packs_row_major && first.starts_line == second.starts_line &&
           first.follows_space == second.follows_space;
  });
}

}  // namespace hlslc::frontend
