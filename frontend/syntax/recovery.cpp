// What the parser does at a syntax error: it reports it, mends or skips the item at fault, and goes on.

#include <algorithm>
#include <string>
#include <utility>

#include "frontend/syntax/brace_mending.h"
#include "frontend/syntax/parser.h"
#include "grammar/tokens.h"
#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {
namespace {

bool allows(std::span<const ExpectedToken> expected, int token) {
  return std::ranges::find(expected, token, &ExpectedToken::token) != expected.end();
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

void Parser::report_missing_semicolon(uint32_t after) {
  compilation_.diagnostics.report(tokens_[after].location, msg::missing_semicolon(describe_token(after)));
  // After a function's head, it may be a body that lacks its braces.
  if (!is_in_unit_ || tokens_[after].kind != TokenKind::RightParen ||
      tokens_[after + 1].kind != TokenKind::Identifier || !meaning(tokens_[after + 1].spelling).is(Keyword::Return))
    compilation_.diagnostics.offer_fix({Edit::after(tokens_[after].location, ";")});
}

// In `float a,` followed by a line such as `float b;`, the comma is the mistake. Returns its position.
std::optional<uint32_t> Parser::comma_for_semicolon() {
  if (lists_.empty()) return std::nullopt;
  const uint32_t start = lists_.back().item_start;
  const uint32_t at_fault = feeder.last_position();
  const uint32_t first = tokens_[at_fault].starts_line || at_fault == 0 ? at_fault : at_fault - 1;
  const Token& token = tokens_[first];
  if (first <= start || !token.starts_line || token.kind != TokenKind::Identifier ||
      tokens_[first - 1].kind != TokenKind::Comma ||
      (meaning(token.spelling).word_class == WordClass::Ordinary && !names_.is_type(token.spelling)))
    return std::nullopt;
  int depth = 0;
  for (const Token& earlier : tokens_.subspan(start, first - start)) {
    depth +=
        earlier.kind == TokenKind::LeftParen || earlier.kind == TokenKind::LeftBrace || earlier.kind == TokenKind::Less;
    depth -= earlier.kind == TokenKind::RightParen || earlier.kind == TokenKind::RightBrace ||
             earlier.kind == TokenKind::Greater;
  }
  return depth == 0 ? std::optional(first - 1) : std::nullopt;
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
  if (token.kind == TokenKind::Arrow) {
    diagnostics.report(place, msg::arrow_operator);
    if (!token.starts_line) diagnostics.offer_fix({Edit::replace(place, ".")});
    return;
  }
  if (lacks_semicolon(expected)) return report_missing_semicolon(position - 1);

  if (const std::optional<uint32_t> comma = comma_for_semicolon()) {
    diagnostics.report(tokens_[*comma].location, msg::expected_token("';'", "','"));
    return diagnostics.offer_fix({Edit::replace(tokens_[*comma].location, ";")});
  }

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
  // An attribute or a register ends on its line.
  const bool lacks_closer = token.starts_line && position > 0 &&
                            (allows(expected, TOKEN_RBRACKET) || token.kind == TokenKind::LeftBrace) &&
                            (wanted.starts_with("']'") || wanted.starts_with("')'"));
  diagnostics.report(lacks_closer ? previous : place, msg::expected_token(wanted, found));
}

// In `struct S {} float4 f();` the grammar would take `float4` for a variable of type S, and lose both declarations.
void Parser::check_semicolon_after_definition() {
  const uint32_t next = feeder.position();
  if (next + 2 >= feeder.end() || !tokens_[next].starts_line || tokens_[next].kind != TokenKind::Identifier) return;
  const auto goes_on = [&](uint32_t position) {
    return tokens_[position].kind == TokenKind::Identifier || tokens_[position].kind == TokenKind::Less;
  };
  const WordMeaning word = meaning(tokens_[next].spelling);
  const bool is_modifier = word.word_class == WordClass::Modifier || word.word_class == WordClass::ContextualModifier;
  const bool may_have_annotations = tokens_[next + 1].kind == TokenKind::Less && !word.is(Keyword::Template) &&
                                    !names_.is_type(tokens_[next].spelling);
  if (!goes_on(next + 1) || (is_modifier && !goes_on(next + 2)) || may_have_annotations) return;
  report_missing_semicolon(next - 1);
  feeder.feed_semicolon_next();
}

// Whether the layout shows that a new item starts here, though the one at `start` has not ended: the token can start a
// declaration, the one before it can end one, and the line is indented no further.
bool Parser::starts_next_item(uint32_t position, uint32_t start) {
  const Token& token = tokens_[position];
  if (position <= start || !token.starts_line || !tokens_[start].starts_line) return false;
  const auto is_part_of_type = [&](const Token& word) {
    return word.kind == TokenKind::Identifier &&
           (names_.is_type(word.spelling) || meaning(word.spelling).word_class == WordClass::Modifier);
  };
  const Token& before = tokens_[position - 1];
  const bool may_end = before.kind == TokenKind::RightParen || before.kind == TokenKind::Number ||
                       (before.kind == TokenKind::Identifier && !is_part_of_type(before));
  const SourceManager& sources = compilation_.sources;
  return may_end && (token.kind == TokenKind::LeftBracket || is_part_of_type(token)) &&
         sources.position(token.location).column <= sources.position(tokens_[start].location).column;
}

// An item that lacks its `;` can run on through the attributes of the next one before the grammar notices.
std::optional<uint32_t> Parser::overrun_item(uint32_t start) {
  uint32_t first = feeder.last_position();
  while (first > start && !tokens_[first].starts_line) --first;
  const bool is_overrun = first < feeder.last_position() && tokens_[first].kind == TokenKind::LeftBracket;
  return is_overrun && starts_next_item(first, start) ? std::optional(first) : std::nullopt;
}

// The token after the item that starts at `start` and holds the token at fault.
uint32_t Parser::end_of_broken_item(uint32_t start) {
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
    if (braces == 0 && position >= feeder.last_position() && starts_next_item(position, start)) return position;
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
  return feeder.end();
}

// Outside parentheses, a name that follows a type, a comma or a brace may be one that the tokens declare.
Broken* Parser::broken(uint32_t start, uint32_t end, bool is_statement) {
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
  auto* node = make_declaration<Broken>(DeclarationKind::Broken, tokens_[start].location);
  int depth = 0;
  for (uint32_t position = start; position < end; ++position) {
    const Token& token = tokens_[position];
    // A function's locals are nothing to the code after it.
    if (token.kind == TokenKind::RightParen && tokens_[position + 1].kind == TokenKind::LeftBrace) break;
    depth += (token.kind == TokenKind::LeftParen) - (token.kind == TokenKind::RightParen);
    if (token.kind == TokenKind::LeftBrace) depth = 0;  // the `)` may be what is missing
    if (token.kind != TokenKind::Identifier || depth > 0 || meaning(token.spelling).word_class != WordClass::Ordinary)
      continue;
    // A declaration may start with its name, if the type was left out.
    const bool may_be_declared =
        position == start ? !is_statement && !names_.is_type(token.spelling) : may_precede_name(tokens_[position - 1]);
    if (may_be_declared)
      node->names = node->names.with(declarator(name({{token.spelling, token.location}, position, 0})));
  }
  return node;
}

// Reports the error and chooses its remedy, while the parser still knows what it expected.
void Parser::note_syntax_error(std::span<const ExpectedToken> expected) {
  remedy_ = Remedy::Stop;
  // With a brace missing, this error and all that follow may come from reading code in the wrong scope.
  if (!std::exchange(found_error_, true) && is_in_unit_ && !braces_pair(tokens_)) return;
  remedy_ = Remedy::Skip;
  const uint32_t at_fault = feeder.last_position();
  if (at_fault < quiet_until_) return;
  quiet_until_ = at_fault + 1;
  if (const std::optional<uint32_t> next_item = lists_.empty() ? std::nullopt : overrun_item(lists_.back().item_start))
    return report_missing_semicolon(*next_item - 1);
  report_syntax_error(expected);
  if (!lacks_semicolon(expected) || !feeder.insert_semicolon_before(at_fault)) return;
  remedy_ = Remedy::InsertSemicolon;
  quiet_until_ = at_fault + 2;
}

// Null if the item is to be read again, now with its `;`.
Broken* Parser::leave_item(bool holds_statements) {
  OpenList& list = lists_.back();
  const uint32_t start = list.item_start;
  uint32_t end = feeder.last_position();
  Broken* node = nullptr;
  if (remedy_ == Remedy::Skip) {
    if (is_in_unit_) feeder.first_broken = std::min(feeder.first_broken, lists_.front().item_start);
    end = list.item_start = overrun_item(start).value_or(end_of_broken_item(start));
    if (end == start) remedy_ = Remedy::Stop;
  }
  names_.forget_values(start, end);
  if (remedy_ == Remedy::Skip) node = broken(start, end, holds_statements);
  names_.current = list.scope;
  feeder.resume_at(list.item_start);
  return node;
}

bool Parser::recover(List<Declaration>& declarations) {
  if (remedy_ != Remedy::Stop) declarations = declarations.with(leave_item(false));
  return remedy_ != Remedy::Stop;
}

bool Parser::recover(List<Statement>& statements) {
  if (Broken* node = remedy_ == Remedy::Stop ? nullptr : leave_item(true))
    statements = statements.with(statement(node));
  return remedy_ != Remedy::Stop;
}

}  // namespace hlslc::frontend::syntax
