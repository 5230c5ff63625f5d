// The feeder's questions that are answered by reading ahead in the tokens.

#include "frontend/syntax/feeder.h"
#include "grammar/tokens.h"

namespace hlslc::frontend::syntax {

// Whether `struct` or `enum` starts a definition, or only names a type.
int Feeder::tag(bool is_enum) {
  using enum TokenKind;
  int depth = 0;  // of parentheses and square brackets
  int open_questions = 0;
  // Comparisons inside template arguments keep `<` and `>` from being counted. So once there are arguments, the token
  // before the `{` or `:` decides: a definition's name ends there.
  bool has_arguments = false;
  for (uint32_t ahead = 0;; ++ahead) {
    const TokenKind kind = peek(ahead).kind;
    if (kind == Semicolon || kind == EndOfFile || (kind == LeftParen && depth == 0 && !has_arguments)) break;
    depth += (kind == LeftParen || kind == LeftBracket) - (kind == RightParen || kind == RightBracket);
    if (depth < 0) break;
    if (depth > 0 || kind == RightBracket) continue;
    open_questions += kind == Question;
    if (kind == LeftBrace || (kind == Colon && open_questions-- == 0)) {
      if (has_arguments && !next_is(Greater, ahead - 1) && !next_is(GreaterGreater, ahead - 1) &&
          !(next_is(Identifier, ahead - 1) && next_is(ColonColon, ahead - 2)))
        break;
      next_brace_ = is_enum ? Bracket::List : Bracket::Struct;
      return is_enum ? TOKEN_ENUM : TOKEN_STRUCT;
    }
    has_arguments = has_arguments || kind == Less;
    if (has_arguments || kind == ColonColon) continue;
    if (kind != Identifier) break;
    if (names_.meaning(peek(ahead).spelling).word_class != WordClass::Keyword && name_follows(ahead + 1)) break;
  }
  return TOKEN_ELABORATED;
}

bool Feeder::name_follows(uint32_t ahead) {
  if (!next_is(TokenKind::Identifier, ahead)) return false;
  const WordMeaning meaning = names_.meaning(peek(ahead).spelling);
  return meaning.word_class != WordClass::Keyword || meaning.code >= static_cast<uint8_t>(Keyword::Register) ||
         meaning.is(Keyword::Operator);
}

// An unknown name where only a type could stand. Passing it on as one lets the checker find it or say what is wrong.
bool Feeder::must_be_type() {
  if (start_token_ == TOKEN_START_PASSES || start_token_ == TOKEN_START_STATES) return false;
  if (next_is(TokenKind::RightParen)) {
    const bool opens_cast =
        previous_ == TOKEN_LPAREN && (before_previous_ == TOKEN_ASSIGN || before_previous_ == TOKEN_RETURN ||
                                      before_previous_ == TOKEN_LPAREN || before_previous_ == TOKEN_COMMA);
    return opens_cast && (next_is(TokenKind::Number, 1) || (name_follows(1) && !peek(1).starts_line));
  }
  if (!name_follows()) return false;
  switch (previous_) {
    // A stray word at the end of a line is no type for a name on the next, if that is a type or an object.
    case TOKEN_SEMICOLON:
    case TOKEN_LBRACE:
    case TOKEN_RBRACE: return !peek().starts_line || (!names_.is_type(peek().spelling) && !next_is(TokenKind::Dot, 1));
    case TOKEN_START_UNIT:
    case TOKEN_LPAREN:
    case TOKEN_RBRACKET:
    case TOKEN_MODIFIER: return true;
    case TOKEN_COMMA:
    case TOKEN_RANGLE:
    case TOKEN_LESS: return !peek().starts_line;
    default: return follows_qualifier() && !peek().starts_line;
  }
}

// Whether the token is the start of an operand, and cannot be a binary operator or the start of a call.
bool Feeder::operand_follows(uint32_t ahead) {
  using enum TokenKind;
  const TokenKind kind = peek(ahead).kind;
  return kind == Identifier || kind == Number || kind == Character || kind == Bang || kind == Tilde ||
         kind == ColonColon;
}

// Whether a qualified name that ends `ahead` tokens from here must be a type. `is_likely` settles the places where the
// two readings have different syntax, such as `(A::b) - 1`.
bool Feeder::stands_as_type(uint32_t ahead, bool is_likely) {
  using enum TokenKind;
  if (name_follows(ahead)) return is_likely || ahead > 0 || !peek().starts_line;
  const TokenKind after = peek(ahead).kind;
  if (innermost() == Bracket::Angle) return is_likely && after == LeftBracket;
  if (innermost() != Bracket::Round) return is_likely && after == LeftBracket && next_is(LeftBracket, ahead + 1);
  switch (brackets_.back().before) {
    case TOKEN_IF:
    case TOKEN_FOR:
    case TOKEN_WHILE:
    case TOKEN_SWITCH:
    case TOKEN_DECLTYPE: return false;
    case TOKEN_NAME:
    case TOKEN_TYPE_NAME:
    case TOKEN_RANGLE:  // arguments, or parameters without names
      return is_likely && start_token_ == TOKEN_START_UNIT &&
             (after == RightParen || after == Comma || after == LeftBracket || after == Equal);
    default: break;
  }
  if (after != RightParen) return is_likely && after == LeftBracket;
  const TokenKind next = peek(ahead + 1).kind;
  return operand_follows(ahead + 1) ||
         (is_likely && (next == LeftParen || next == Plus || next == Minus || next == PlusPlus || next == MinusMinus));
}

// The number of tokens in the `<...>` that comes next, or 0 if the `<` is never closed.
uint32_t Feeder::length_of_template_arguments() const {
  int angles = 0;
  int parentheses = 0;
  for (uint32_t ahead = 0; parentheses >= 0; ++ahead) {
    switch (peek(ahead).kind) {
      case TokenKind::LeftParen: ++parentheses; break;
      case TokenKind::RightParen: --parentheses; break;
      case TokenKind::Less: angles += parentheses == 0; break;
      case TokenKind::Greater: angles -= parentheses == 0; break;
      case TokenKind::GreaterGreater: angles -= parentheses == 0 ? 2 : 0; break;
      case TokenKind::Semicolon:
      case TokenKind::LeftBrace:
      case TokenKind::EndOfFile: return 0;
      default: break;
    }
    // Half of a `>>` is left for the arguments around these.
    if (angles < 0) return innermost() == Bracket::Angle ? ahead : 0;
    if (angles == 0) return ahead + 1;
  }
  return 0;
}

// In a struct, a lone word after a colon is a semantic. The checker makes it a bit width if it names a constant.
bool Feeder::bit_width_follows() {
  if (innermost() != Bracket::Struct || next_brace_ != Bracket::Block) return false;
  if (!name_follows()) return true;
  const TokenKind after = peek(1).kind;
  if (peek(2).starts_line) return false;
  return after == TokenKind::ColonColon || after == TokenKind::LessLess || after == TokenKind::GreaterGreater ||
         (after >= TokenKind::Plus && after <= TokenKind::Percent);
}

bool Feeder::starts_global_declaration() const {
  return start_token_ == TOKEN_START_UNIT && innermost() == Bracket::Block &&
         (previous_ == TOKEN_START_UNIT || previous_ == TOKEN_SEMICOLON || previous_ == TOKEN_RBRACE ||
          previous_ == TOKEN_LBRACE);
}

}  // namespace hlslc::frontend::syntax
