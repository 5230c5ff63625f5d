#include "frontend/sharing/boundaries.h"

#include <algorithm>
#include <cstring>

#include "support/hash_index.h"

namespace hlslc::frontend {

std::vector<Boundary> find_boundaries(std::span<const Token> tokens, const TokenSurvey& survey, SymbolTable& symbols,
                                      uint64_t seed, size_t spacing) {
  const Symbol namespace_word = symbols.intern("namespace");
  std::vector<Boundary> boundaries;
  const TokenSurvey::Brace* brace = survey.braces().data();
  auto run_end = survey.run_ends().begin();
  size_t earliest = std::min<size_t>(spacing, *run_end - 1);
  uint64_t trail = 0;
  for (uint32_t i = 0; i < tokens.size() && tokens[i].kind != TokenKind::RightBrace; ++i) {
    bool ends = tokens[i].kind == TokenKind::Semicolon;
    if (tokens[i].kind == TokenKind::LeftBrace) {
      // A function or a namespace ends with its brace, and a struct does not.
      ends = i > 1 && (tokens[i - 1].kind == TokenKind::RightParen || tokens[i - 2].spelling == namespace_word);
      const TokenSurvey::Brace* closing = survey.closing(brace);
      if (!closing) break;
      i = closing->position;
      trail = closing->trail;
      brace = closing + 1;
    } else {
      trail = survey.extend_trail(trail, i, tokens[i]);
    }
    if (i < earliest || !ends) continue;
    if (i + 2 >= tokens.size() || i >= survey.first_use_of_word()) break;
    if (tokens[i + 1].kind == TokenKind::Semicolon) continue;
    boundaries.push_back({i + 1, hash_combine(hash_combine(trail, seed), i)});
    while (*run_end <= i + 1) ++run_end;
    earliest = std::min<size_t>(i + spacing, *run_end - 1);
  }
  return boundaries;
}

bool are_alike(std::span<const Token> a, std::span<const Token> b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

}  // namespace hlslc::frontend
