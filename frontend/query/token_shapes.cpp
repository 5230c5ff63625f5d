#include "frontend/query/token_shapes.h"

#include "frontend/syntax/words.h"

namespace hlslc::frontend {
namespace {

// Each token of a source may start a search, so searches are short.
constexpr uint32_t kLongestOperand = 256;

bool ends_item(TokenKind kind) {
  return kind == TokenKind::Semicolon || kind == TokenKind::LeftBrace || kind == TokenKind::RightBrace;
}

bool closes_angle(TokenKind kind) { return kind == TokenKind::Greater || kind == TokenKind::GreaterGreater; }

int bracket_step(TokenKind kind) {
  return (kind == TokenKind::LeftParen || kind == TokenKind::LeftBracket) -
         (kind == TokenKind::RightParen || kind == TokenKind::RightBracket);
}

std::optional<uint32_t> opening_bracket(std::span<const Token> tokens, uint32_t close) {
  int depth = 0;
  for (uint32_t i = close + 1; i-- > 0 && close - i < kLongestOperand && !ends_item(tokens[i].kind);) {
    depth += bracket_step(tokens[i].kind);
    if (depth == 0) return i;
  }
  return std::nullopt;
}

// Whether a `(` after this token starts the arguments of a call.
bool can_be_called(std::span<const Token> tokens, uint32_t index, const SymbolTable& symbols) {
  if (closes_angle(tokens[index].kind)) return opening_angle(tokens, index).has_value();
  if (tokens[index].kind != TokenKind::Identifier) return false;
  const WordMeaning word = meaning_of(symbols.text(tokens[index].spelling));
  return word.word_class != WordClass::Keyword || word.code >= static_cast<uint8_t>(Keyword::SizeOf);
}

}  // namespace

uint32_t closing_brace(std::span<const Token> tokens, uint32_t open) {
  int depth = 0;
  for (uint32_t i = open; i < tokens.size(); ++i) {
    depth += (tokens[i].kind == TokenKind::LeftBrace) - (tokens[i].kind == TokenKind::RightBrace);
    if (depth == 0) return i;
  }
  return static_cast<uint32_t>(tokens.size() - 1);
}

std::optional<uint32_t> opening_angle(std::span<const Token> tokens, uint32_t close) {
  int depth = 0;
  for (uint32_t i = close; i > 0 && close - i < kLongestOperand; --i) {
    switch (tokens[i].kind) {
      case TokenKind::GreaterGreater: depth += 2; break;
      case TokenKind::Greater: ++depth; break;
      case TokenKind::Less:
        if (--depth == 0) return tokens[i - 1].kind == TokenKind::Identifier ? std::optional(i) : std::nullopt;
        break;
      case TokenKind::Identifier:
      case TokenKind::Number:
      case TokenKind::Comma:
      case TokenKind::ColonColon:
      case TokenKind::Plus:
      case TokenKind::Minus:
      case TokenKind::Star:
      case TokenKind::Pipe: break;
      default: return std::nullopt;
    }
  }
  return std::nullopt;
}

std::optional<uint32_t> start_of_name(std::span<const Token> tokens, uint32_t end) {
  std::optional<uint32_t> start;
  for (uint32_t i = end; i > 0 && end - i < kLongestOperand;) {
    if (closes_angle(tokens[i - 1].kind)) i = opening_angle(tokens, i - 1).value_or(i);
    if (tokens[i - 1].kind != TokenKind::Identifier) break;
    start = --i;
    if (i == 0 || tokens[i - 1].kind != TokenKind::ColonColon) break;
    start = --i;
  }
  return start;
}

std::optional<uint32_t> start_of_operand(std::span<const Token> tokens, uint32_t end, const SymbolTable& symbols) {
  for (uint32_t i = end; i > 0 && end - i < kLongestOperand;) {
    const TokenKind last = tokens[i - 1].kind;
    if (last == TokenKind::Number) return i - 1;
    const bool is_bracket = last == TokenKind::RightParen || last == TokenKind::RightBracket;
    const std::optional<uint32_t> start = is_bracket ? opening_bracket(tokens, i - 1) : start_of_name(tokens, i);
    if (!start || *start == 0) return start;
    i = *start;
    if (last == TokenKind::RightParen && !can_be_called(tokens, i - 1, symbols)) return i;
    if (is_bracket) continue;
    if (tokens[i - 1].kind != TokenKind::Dot) return i;
    --i;
  }
  return std::nullopt;
}

uint32_t start_of_declaration(std::span<const Token> tokens, uint32_t name) {
  uint32_t start = name;
  while (start > 0 && name - start < kLongestOperand && !ends_item(tokens[start - 1].kind)) --start;
  // In a list, such as an enum's, each has only its own name.
  return name > 0 && tokens[name - 1].kind == TokenKind::Comma ? name : start;
}

uint32_t last_of_declaration(std::span<const Token> tokens, uint32_t name) {
  int depth = 0;
  bool has_angles = false;
  for (uint32_t i = name + 1; i < tokens.size(); ++i) {
    const TokenKind kind = tokens[i].kind;
    depth += bracket_step(kind);
    has_angles = has_angles || kind == TokenKind::Less;
    if (kind == TokenKind::LeftBrace && depth <= 0) return closing_brace(tokens, i);
    if (kind == TokenKind::Semicolon) return i;
    const bool ends_list = kind == TokenKind::RightBrace || (kind == TokenKind::Comma && !has_angles);
    if (depth < 0 || (depth == 0 && ends_list) || kind == TokenKind::EndOfFile) return i - 1;
  }
  return name;
}

}  // namespace hlslc::frontend
