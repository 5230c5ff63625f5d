#include "frontend/preprocess/token.h"

#include <iterator>

namespace hlslc::frontend {

std::string_view spelling_of(const Token& token, const SymbolTable& symbols) {
  // In the order of TokenKind.
  static constexpr char kPunctuation[][4] = {
      "(",  ")", "[",  "]",  "{",  "}",  ".",  "...", ",",  ":",  "::",  ";",   "?",  "+",  "-",  "*",  "/",
      "%",  "&", "|",  "^",  "~",  "!",  "<",  ">",   "<=", ">=", "==",  "!=",  "&&", "||", "<<", ">>", "++",
      "--", "=", "+=", "-=", "*=", "/=", "%=", "&=",  "|=", "^=", "<<=", ">>=", "->", "#",  "##"};
  constexpr auto kFirst = static_cast<size_t>(TokenKind::LeftParen);
  static_assert(kFirst + std::size(kPunctuation) == static_cast<size_t>(TokenKind::Unknown));
  if (token.kind < TokenKind::LeftParen || token.kind == TokenKind::Unknown) return symbols.text(token.spelling);
  return kPunctuation[static_cast<size_t>(token.kind) - kFirst];
}

}  // namespace hlslc::frontend
