// The LALR(1) loop over the grammar's tables.

#include "frontend/syntax/move_table.h"
#include "frontend/syntax/parser.h"
#include "grammar/tokens.h"
#include "support/messages/syntax.h"

namespace hlslc::frontend::syntax {
namespace {

using grammar::kMoves;
using grammar::kStates;

constexpr int kAcceptingRule = 1;
constexpr size_t kFirstStackSize = 128;

// The tokens that the state has a move for. A default reduction, which takes any token, is not counted.
std::vector<ExpectedToken> expected_tokens(int state) {
  std::vector<ExpectedToken> expected;
  for (int token = 0; token < grammar::kTokenCount; ++token) {
    const auto move = grammar::packed_entry(grammar::kTokenRows[kStates.to_bison[state]], token);
    if (move && move != grammar::kRefused && token != TOKEN_YYerror)
      expected.push_back({token, grammar::kSymbolNames[token]});
  }
  return expected;
}

ParserSlot* innermost_list(ParserSlot* top, const ParserSlot* bottom) {
  for (; top != bottom; --top) {
    if (kMoves[TOKEN_YYerror][top->state] > 0) return top;
  }
  return nullptr;
}

}  // namespace

ParserSlot* Parser::grow_stack() {
  const size_t size = stack_.size();
  if (size >= kMaxParserDepth) {
    compilation_.diagnostics.fatal(last_location(), msg::parser_nesting(kMaxParserDepth));
  }
  stack_.resize(std::min(2 * size, kMaxParserDepth));
  return &stack_[size - 1];
}

// False if it stopped at an error.
bool Parser::run_grammar(int start_token, uint32_t first, uint32_t end) {
  feeder.restart(start_token, first, end);
  if (stack_.empty()) stack_.resize(kFirstStackSize);
  ParserSlot* top = stack_.data();
  const ParserSlot* last = &stack_.back();
  int lookahead = start_token;
  for (int state = 0;;) {
    top->state = static_cast<int16_t>(state);
    if (top == last) {
      top = grow_stack();
      last = &stack_.back();
    }
    int rule = 0;
    if (state < kStates.reading_count) {
      if (lookahead == kNoToken) lookahead = feeder.next();
      const int move = kMoves[lookahead][state];
      if (move > 0) {
        feeder.describe((++top)->value.token);
        lookahead = kNoToken;
        state = move;
        continue;
      }
      if (move == 0) {
        top = recover(top, expected_tokens(state), innermost_list(top, stack_.data()), lookahead);
        if (!top) return false;
        state = top->state;
        continue;
      }
      rule = -move;
    } else {
      // No lookahead is read here, since the action may declare the next token's name, or skip that token.
      rule = kStates.default_rules[state];
      if (rule == kAcceptingRule) return true;
    }
    const grammar::Reduction reduction = grammar::run_action(rule, top, *this, lookahead);
    top -= reduction.length;
    state = kMoves[reduction.symbol][top++->state];
  }
}

}  // namespace hlslc::frontend::syntax
