#pragma once

#include <array>
#include <optional>
#include <utility>

#include "grammar/rules.h"

// Bison's tables, unpacked at compile time. A reduction then needs two dependent loads instead of eight.
namespace hlslc::frontend::syntax::grammar {

// Bison overlaps its rows in one array, and marks each entry with the column that it belongs to.
constexpr std::optional<int> packed_entry(int row, int column) {
  const int index = row + column;
  if (index < 0 || index >= static_cast<int>(std::size(kPackedMoves)) || kPackedColumns[index] != column) return {};
  return kPackedMoves[index];
}

// States are renumbered in this order, so that one comparison tells a state's kind. The last kind needs no table
// entries.
enum class StateKind : uint8_t {
  ReadsToken,
  ReducesNothing,  // reduces by an empty rule, without lookahead
  Reduces,         // reduces without lookahead, which pops the state
};

constexpr StateKind kind_of_state(int bison_state) {
  if (kTokenRows[bison_state] != kNoRow) return StateKind::ReadsToken;
  return kRuleLengths[kDefaultRules[bison_state]] == 0 ? StateKind::ReducesNothing : StateKind::Reduces;
}

struct Numbering {
  std::array<int16_t, kStateCount> from_bison{};
  std::array<int16_t, kStateCount> to_bison{};
  std::array<int16_t, kStateCount> default_rules{};
  int reading_count = 0;
  int staying_count = 0;
};

inline constexpr Numbering kStates = [] {
  Numbering states;
  int16_t count = 0;
  for (const StateKind kind : {StateKind::ReadsToken, StateKind::ReducesNothing, StateKind::Reduces}) {
    for (int16_t state = 0; state < kStateCount; ++state) {
      if (kind_of_state(state) != kind) continue;
      states.to_bison[count] = state;
      states.default_rules[count] = kDefaultRules[state];
      states.from_bison[state] = count++;
    }
    if (kind == StateKind::ReadsToken) states.reading_count = count;
    if (kind == StateKind::ReducesNothing) states.staying_count = count;
  }
  return states;
}();

// A state to enter, or a rule to reduce by, negated, or zero for a syntax error.
using Move = int16_t;

constexpr Move unpack_move(int symbol, int bison_state) {
  if (const int nonterminal = symbol - kTokenCount; nonterminal >= 0)
    return kStates.from_bison[packed_entry(kGotoRows[nonterminal], bison_state).value_or(kDefaultGotos[nonterminal])];
  const std::optional<int> move = packed_entry(kTokenRows[bison_state], symbol);
  if (!move) return static_cast<Move>(-kDefaultRules[bison_state]);
  if (move == kRefused) return 0;
  return *move > 0 ? kStates.from_bison[*move] : static_cast<Move>(*move);
}

// Each symbol's row is a separate constant, since compilers limit the steps of one constant evaluation.
template <int Symbol>
inline constexpr auto kMovesOn = [] {
  std::array<Move, kStates.staying_count> moves{};
  for (size_t state = 0; state < moves.size(); ++state) moves[state] = unpack_move(Symbol, kStates.to_bison[state]);
  return moves;
}();

// By symbol, and then by state.
inline constexpr auto kMoves = []<int... Symbols>(std::integer_sequence<int, Symbols...>) {
  return std::array<std::array<Move, kStates.staying_count>, kSymbolCount>{kMovesOn<Symbols>...};
}
(std::make_integer_sequence<int, kSymbolCount>{});

}  // namespace hlslc::frontend::syntax::grammar
