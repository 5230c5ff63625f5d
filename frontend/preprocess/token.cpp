#include "frontend/preprocess/token.h"

namespace hlslc::frontend {

std::string_view spelling_of(const Token& token, const SymbolTable& symbols) {
  if (token.kind < TokenKind::LeftParen || token.kind == TokenKind::Unknown) return symbols.text(token.spelling);
  return kPunctuationSpellings[static_cast<size_t>(token.kind) - kFirstPunctuation];
}

}  // namespace hlslc::frontend
