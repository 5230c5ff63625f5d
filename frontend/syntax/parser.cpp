#include "frontend/syntax/parser.h"

#include <algorithm>
#include <string>

#include "grammar/tokens.h"

namespace hlslc::frontend::syntax {

Parser::Parser(Compilation& compilation, std::span<const Token> tokens)
    : compilation_(compilation),
      tokens_(tokens),
      names_(lasting_nodes_, compilation.symbols),
      feeder(tokens, names_, compilation) {}

List<Declaration> Parser::parse_unit() {
  run_grammar(TOKEN_START_UNIT, 0, token_count());
  is_in_unit_ = false;
  // These stages have entry points that the options do not name.
  const Stage stage = compilation_.options.profile.stage;
  if (stage != Stage::Hull && stage != Stage::Library && stage != Stage::Effect)
    reachability_.find(compilation_.options.entry_point, tokens_, compilation_.symbols);
  return result.declarations;
}

bool Parser::run(int start_token, const Deferred& braces, NameScope* scope) {
  result = {};
  found_error_ = false;
  names_.current = scope;
  names_.visible_until = braces.open_token;
  run_grammar(start_token, braces.open_token, braces.close_token + 1);
  return !found_error_;
}

const Statement* Parser::parse_body(const Declarator& function, Arena& nodes) {
  const Deferred& body = *function.body;
  if (body.was_parsed) return body.block;
  body.was_parsed = true;
  names_.current = body.scope;
  names_.visible_until = body.open_token;
  // A member defined outside its struct or namespace sees the names inside it.
  NameScope* home = function.name->qualifier ? names_.resolve(*function.name->qualifier).members : nullptr;
  names_.current = names_.make_scope(NameScope::Kind::Block, home ? home : body.scope);
  if (home && body.scope->kind == NameScope::Kind::Template) names_.borrow(names_.current, body.scope);
  for (const Declaration& parameter : function.parameters) {
    if (const Name* name = parameter.as<Declarators>().declarators.first->name)
      names_.declare(name->word.symbol, {}, 0);
  }
  arena_ = &nodes;
  if (run(TOKEN_START_BODY, body, names_.current)) body.block = result.statement;
  arena_ = &lasting_nodes_;
  return body.block;
}

List<State> Parser::parse_states(const Deferred& braces) {
  return run(TOKEN_START_STATES, braces, braces.scope) ? result.states : List<State>{};
}

List<Pass> Parser::parse_passes(const Deferred& braces) {
  return run(TOKEN_START_PASSES, braces, braces.scope) ? result.passes : List<Pass>{};
}

std::string Parser::describe_token(uint32_t position) const {
  const Token& token = feeder.token(position);
  if (token.kind == TokenKind::EndOfFile) return "the end of the file";
  return format_text("'{}'", spelling_of(token, compilation_.symbols));
}

void Parser::report_syntax_error(std::span<const ExpectedToken> expected) {
  found_error_ = true;
  Diagnostics& diagnostics = compilation_.diagnostics;
  const uint32_t position = feeder.last_position();
  const Token& token = feeder.token(position);
  const std::string found = describe_token(position);
  const auto allows = [&](int wanted) {
    return std::any_of(expected.begin(), expected.end(), [&](ExpectedToken item) { return item.token == wanted; });
  };
  const SourceLocation previous = position ? feeder.token(position - 1).location : token.location;
  const SourceLocation place = token.kind == TokenKind::EndOfFile ? previous : token.location;

  if (token.kind == TokenKind::Unknown) {
    const char first = compilation_.symbols.text(token.spelling).front();
    if (first == '"' || first == '\'') return diagnostics.error(place, "this literal has no closing quote");
    return diagnostics.error(place, "stray character {} in the source", found);
  }
  if (token.kind == TokenKind::Arrow) return diagnostics.error(place, "HLSL has no pointers; use '.' in place of '->'");
  if (allows(TOKEN_SEMICOLON) && !allows(TOKEN_USING) && position > 0 &&
      (token.starts_line || token.kind == TokenKind::RightBrace || token.kind == TokenKind::EndOfFile)) {
    return diagnostics.error(previous, "expected ';' after {}", describe_token(position - 1));
  }

  std::string wanted;
  if (allows(TOKEN_IF)) {
    wanted = token.kind == TokenKind::EndOfFile ? "'}'" : "a statement";
  } else if (allows(TOKEN_BUFFER)) {
    wanted = token.kind == TokenKind::EndOfFile ? "'}'" : "a declaration";
  } else if (allows(TOKEN_NUMBER)) {
    wanted = "an expression";
  } else if (allows(TOKEN_NAME)) {
    wanted = "a name";
  } else if (allows(TOKEN_TYPE_NAME)) {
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
  if (wanted.empty()) return diagnostics.error(place, "unexpected {}", found);
  diagnostics.error(place, "expected {}, found {}", wanted, found);
}

}  // namespace hlslc::frontend::syntax
