// What the parser does at a syntax error: it reports it, mends or skips the item at fault, and goes on.

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/syntax/parser.h"
#include "grammar/tokens.h"
#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {
namespace {

bool allows(std::span<const ExpectedToken> expected, int token) {
  return std::ranges::find(expected, token, &ExpectedToken::token) != expected.end();
}

bool braces_pair(std::span<const Token> tokens) {
  return std::ranges::count(tokens, TokenKind::LeftBrace, &Token::kind) ==
         std::ranges::count(tokens, TokenKind::RightBrace, &Token::kind);
}

}  // namespace

bool Parser::lacks_semicolon(std::span<const ExpectedToken> expected) const {
  const Token& token = feeder.token(feeder.last_position());
  if (token.kind == TokenKind::Unknown || token.kind == TokenKind::Arrow) return false;
  // Where `using` could stand, a `;` would only be an empty item.
  return allows(expected, TOKEN_SEMICOLON) && !allows(expected, TOKEN_USING) && feeder.last_position() > 0 &&
         (token.starts_line || token.kind == TokenKind::RightBrace || token.kind == TokenKind::EndOfFile);
}

std::string Parser::describe_token(uint32_t position) const {
  const Token& token = feeder.token(position);
  if (token.kind == TokenKind::EndOfFile) return "the end of the file";
  return format_text("'{}'", spelling_of(token, compilation_.symbols));
}

void Parser::report_syntax_error(std::span<const ExpectedToken> expected) {
  Diagnostics& diagnostics = compilation_.diagnostics;
  const uint32_t position = feeder.last_position();
  const Token& token = feeder.token(position);
  const std::string found = describe_token(position);
  const SourceLocation previous = position ? feeder.token(position - 1).location : token.location;
  const SourceLocation place = token.kind == TokenKind::EndOfFile ? previous : token.location;

  if (token.kind == TokenKind::Unknown) {
    const char first = compilation_.symbols.text(token.spelling).front();
    if (first == '"' || first == '\'') return diagnostics.report(place, msg::unclosed_literal);
    return diagnostics.report(place, msg::stray_character(found));
  }
  if (token.kind == TokenKind::Arrow) return diagnostics.report(place, msg::arrow_operator);
  if (lacks_semicolon(expected))
    return diagnostics.report(previous, msg::missing_semicolon(describe_token(position - 1)));

  std::string wanted;
  if (allows(expected, TOKEN_IF)) {
    wanted = token.kind == TokenKind::EndOfFile ? "'}'" : "a statement";
  } else if (allows(expected, TOKEN_BUFFER)) {
    wanted = token.kind == TokenKind::EndOfFile ? "'}'" : "a declaration";
  } else if (allows(expected, TOKEN_NUMBER)) {
    wanted = "an expression";
  } else if (allows(expected, TOKEN_NAME)) {
    wanted = "a name";
  } else if (allows(expected, TOKEN_TYPE_NAME)) {
    wanted = "a type";
  } else {
    for (const ExpectedToken item : expected) {
      const bool is_closer = item.token == TOKEN_SEMICOLON || item.token == TOKEN_RPAREN ||
                             item.token == TOKEN_RBRACKET || item.token == TOKEN_RBRACE || item.token == TOKEN_RANGLE;
      if (is_closer || (expected.size() <= 2 && item.token != TOKEN_RANGLE_SCOPE)) {
        wanted.append(wanted.empty() ? "" : " or ").append(item.description);
      }
    }
  }
  if (wanted.empty()) return diagnostics.report(place, msg::unexpected_token(found));
  diagnostics.report(place, msg::expected_token(wanted, found));
}

// The token after the item that starts at `start` and holds the token at fault. None if its braces do not pair.
std::optional<uint32_t> Parser::end_of_broken_item(uint32_t start) {
  const auto is_keyword = [&](uint32_t position, Keyword keyword) {
    return position < feeder.end() && tokens_[position].kind == TokenKind::Identifier &&
           meaning(tokens_[position].spelling).is(keyword);
  };
  int braces = 0;
  int parentheses = 0;
  int semicolons_of_for = 0;
  bool awaits_while = false;
  for (uint32_t position = start; position < feeder.end(); ++position) {
    const TokenKind kind = tokens_[position].kind;
    if (kind == TokenKind::RightBrace && braces == 0) return position;
    braces += (kind == TokenKind::LeftBrace) - (kind == TokenKind::RightBrace);
    if (braces > 0) continue;
    parentheses += (kind == TokenKind::LeftParen) - (kind == TokenKind::RightParen);
    if (is_keyword(position, Keyword::For)) semicolons_of_for = 2;
    if (is_keyword(position, Keyword::Do)) awaits_while = true;
    if (kind == TokenKind::Semicolon && parentheses > 0 && semicolons_of_for-- > 0) continue;
    if (kind != TokenKind::Semicolon && kind != TokenKind::RightBrace) continue;
    if (is_keyword(position + 1, Keyword::Else) ||
        (is_keyword(position + 1, Keyword::While) && std::exchange(awaits_while, false)))
      continue;
    // A list or a struct's definition is only the start of its declaration.
    const Token& after = tokens_[position + 1];
    const bool goes_on =
        kind == TokenKind::RightBrace && !after.starts_line &&
        (after.kind == TokenKind::Comma || (after.kind == TokenKind::Identifier && position + 2 < feeder.end() &&
                                            tokens_[position + 2].kind == TokenKind::Semicolon));
    if (position >= feeder.last_position() && !goes_on) return position + 1;
  }
  return std::nullopt;
}

// Outside parentheses, a name that follows a type, a comma or a brace may be one that the tokens declare.
Broken* Parser::broken(const ParserSlot& list, uint32_t end) {
  const auto may_precede_name = [&](const Token& token) {
    switch (token.kind) {
      case TokenKind::Identifier:
        return !meaning(token.spelling).is(Keyword::Return) && !meaning(token.spelling).is(Keyword::Else);
      case TokenKind::Greater:
      case TokenKind::GreaterGreater:
      case TokenKind::RightBracket:
      case TokenKind::Ampersand:
      case TokenKind::Star:
      case TokenKind::Comma:
      case TokenKind::LeftBrace:
      case TokenKind::RightBrace: return true;
      default: return false;
    }
  };
  auto* node = make_declaration<Broken>(DeclarationKind::Broken, tokens_[list.item_start].location);
  int depth = 0;
  for (uint32_t position = list.item_start; position < end; ++position) {
    const Token& token = tokens_[position];
    // A function's locals are nothing to the code after it.
    if (token.kind == TokenKind::RightParen && tokens_[position + 1].kind == TokenKind::LeftBrace) break;
    depth += (token.kind == TokenKind::LeftParen) - (token.kind == TokenKind::RightParen);
    if (token.kind != TokenKind::Identifier || depth > 0 || meaning(token.spelling).word_class != WordClass::Ordinary)
      continue;
    // A declaration may start with its name, if the type was left out.
    const bool may_be_declared = position == list.item_start ? !list.holds_statements && !names_.is_type(token.spelling)
                                                             : may_precede_name(tokens_[position - 1]);
    if (may_be_declared)
      node->names = node->names.with(declarator(name({{token.spelling, token.location}, position, 0})));
  }
  return node;
}

// `list` is the innermost open list of statements or declarations. Gives the new top of the stack, or none to stop.
ParserSlot* Parser::recover(ParserSlot* top, std::span<const ExpectedToken> expected, ParserSlot* list,
                            int& lookahead) {
  const uint32_t at_fault = feeder.last_position();
  const bool is_new = at_fault >= quiet_until_;
  if (is_new) report_syntax_error(expected);
  // With a brace missing, all that follows would be read in the wrong scope.
  if (!std::exchange(found_error_, true) && is_in_unit_ && !braces_pair(tokens_)) return nullptr;
  if (is_new && lacks_semicolon(expected)) {
    quiet_until_ = at_fault + 2;
    lookahead = feeder.insert_semicolon();
    return top;
  }
  const std::optional<uint32_t> end = list ? end_of_broken_item(list->item_start) : std::nullopt;
  // A `}` that closes nothing leaves no way to tell what it was meant for.
  if (!end || *end == list->item_start) return nullptr;
  quiet_until_ = std::max(quiet_until_, at_fault + 1);
  Broken* node = broken(*list, *end);
  if (list->holds_statements) {
    list->value.statements = list->value.statements.with(statement(node));
  } else {
    list->value.declarations = list->value.declarations.with(node);
  }
  names_.current = list->scope;
  feeder.resume_at(*end);
  lookahead = kNoToken;
  begin_item(*list, lookahead);
  return list;
}

}  // namespace hlslc::frontend::syntax
