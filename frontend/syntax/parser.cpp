#include "frontend/syntax/parser.h"

#include <algorithm>

#include "frontend/syntax/brace_mending.h"
#include "grammar/tokens.h"
#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {

Parser::Parser(Compilation& compilation, std::span<const Token> tokens)
    : compilation_(compilation),
      tokens_(tokens),
      names_(scopes_and_braces_, compilation.symbols, compilation.rules.has_fxc_words),
      feeder(tokens, names_, compilation) {}

// False if it stopped at an error.
bool Parser::run_grammar(int start_token, uint32_t first, uint32_t end) {
  constexpr int kStackIsFull = 2;
  feeder.restart(start_token, first, end);
  lists_.clear();
  const int status = yyparse(*this);
  if (status == kStackIsFull) compilation_.diagnostics.fatal(last_location(), msg::parser_nesting(kMaxParserDepth));
  return status == 0;
}

// Parses from the end of the last part up to `end`.
bool Parser::run_unit(std::span<const Token> tokens, uint32_t end) {
  tokens_ = tokens;
  feeder.set_tokens(tokens);
  result = {};
  names_.current = names_.global;
  names_.visible_until = UINT32_MAX;
  is_in_unit_ = true;
  const bool is_whole = run_grammar(TOKEN_START_UNIT, std::exchange(parts_end_, end), end);
  is_in_unit_ = false;
  return is_whole;
}

std::optional<List<Declaration>> Parser::parse_rest(std::span<const Token> tokens) {
  if (!run_unit(tokens, static_cast<uint32_t>(tokens.size() - 1))) {
    if (!braces_pair(tokens_)) return std::nullopt;
    throw CompilationAborted{};
  }
  find_reachable();
  return result.declarations;
}

std::optional<List<Declaration>> Parser::parse_part(std::span<const Token> tokens, uint32_t end) {
  if (!run_unit(tokens, end) || found_error_ || depends_on_order()) return std::nullopt;
  if (end == token_count()) find_reachable();
  return result.declarations;
}

void Parser::find_reachable() {
  // These stages have entry points that the options do not name.
  const Stage stage = compilation_.options.profile.stage;
  if (stage != Stage::Hull && stage != Stage::Library && stage != Stage::Effect)
    reachability_.find(compilation_.options.entry_point, tokens_, compilation_.symbols);
}

// Messages come mostly in source order, so the search goes outwards from where the last one ended.
SourceLocation Parser::location_before(SourceLocation token) {
  for (size_t distance = 0; distance < tokens_.size(); ++distance) {
    for (const size_t position : {last_located_ + distance, last_located_ - distance}) {
      if (position >= tokens_.size() || tokens_[position].location != token) continue;
      last_located_ = position;
      return position == 0 ? SourceLocation{} : tokens_[position - 1].location;
    }
  }
  return {};
}

uint32_t Parser::end_of_declaration_at(uint32_t token) const {
  return *std::ranges::upper_bound(declaration_ends_, token);
}

std::vector<Symbol> Parser::words_in(const Deferred& braces) {
  std::vector<Symbol> words;
  for (const Token& token : tokens_.subspan(braces.open_token, braces.close_token - braces.open_token)) {
    if (token.kind == TokenKind::Identifier && meaning(token.spelling).word_class == WordClass::Ordinary)
      words.push_back(token.spelling);
  }
  return words;
}

bool Parser::run(int start_token, const Deferred& braces, NameScope* scope) {
  result = {};
  found_error_ = false;
  quiet_until_ = 0;
  names_.current = scope;
  names_.visible_until = braces.open_token;
  return run_grammar(start_token, braces.open_token, braces.close_token + 1);
}

const Statement* Parser::parse_body(const Declarator& function, Arena& nodes) {
  const Deferred& body = *function.body;
  if (body.was_parsed) return body.block;
  body.was_parsed = true;
  names_.current = body.scope;
  names_.visible_until = body.open_token;
  names_.open_inside(NameScope::Kind::Block, *function.name);
  for (const Declaration& parameter : function.parameters) {
    if (const Name* name = parameter.as<Declarators>().declarators.first->name)
      names_.declare(name->word.symbol, {}, 0);
  }
  arena_ = &nodes;
  const uint64_t hints = hash_of_hints();
  if (run(TOKEN_START_BODY, body, names_.current)) body.block = result.statement;
  body.has_errors = found_error_;
  body.changes_hints = hash_of_hints() != hints;
  arena_ = &lasting_nodes_;
  return body.block;
}

List<State> Parser::parse_states(const Deferred& braces) {
  return run(TOKEN_START_STATES, braces, braces.scope) ? result.states : List<State>{};
}

List<Pass> Parser::parse_passes(const Deferred& braces) {
  return run(TOKEN_START_PASSES, braces, braces.scope) ? result.passes : List<Pass>{};
}

const TemplateArgument* Parser::parse_fragment(uint32_t first, uint32_t end) {
  return run(TOKEN_START_FRAGMENT, {first, end - 1}, names_.global) ? result.fragment : nullptr;
}

}  // namespace hlslc::frontend::syntax
