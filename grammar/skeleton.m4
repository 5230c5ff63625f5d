# What Bison writes for parser.y: the tokens in one file, and the tables and actions in another. The loop that runs them
# is frontend/syntax/automaton.cpp.

m4_include(b4_skeletonsdir/[c.m4])

m4_define([b4_null], [nullptr])
m4_define([b4_lhs_value], [b4_symbol_value([slot.value], [$1], [$2])])
m4_define([b4_rhs_value], [b4_symbol_value([top@{b4_subtract([$2], [$1])@}.value], [$3], [$4])])

# With the rule's number known here, its length and its symbol become constants.
m4_define([b4_case],
[    case $1: {
      @{@{maybe_unused@}@} ParserSlot& slot = top@{1 - kRuleLengths@{$1@}@};
$2
b4_syncline([@oline@], [@ofile@])dnl
      return {kRuleSymbols@{$1@}, kRuleLengths@{$1@}};
    }])

m4_define([hlslc_token], [b4_token_visible_if([$1], [  b4_symbol([$1], [id]) = $1,
])])

b4_output_begin([b4_spec_header_file])
[#pragma once

namespace hlslc::frontend::syntax {

enum GrammarToken : int {
]b4_symbol_foreach([hlslc_token])[};

}
]
b4_output_end

b4_output_begin([b4_parser_file_name])
[#pragma once
]b4_percent_code_get[
namespace hlslc::frontend::syntax::grammar {

inline constexpr int kTokenCount = ]b4_tokens_number[;
inline constexpr int kSymbolCount = kTokenCount + ]b4_nterms_number[;
inline constexpr int kStateCount = ]b4_states_number[;
inline constexpr int kNoRow = ]b4_pact_ninf[;
inline constexpr int kRefused = ]b4_table_ninf[;

inline constexpr int16_t kTokenRows@{@} = {]b4_pact[};
inline constexpr int16_t kDefaultRules@{@} = {]b4_defact[};
inline constexpr int16_t kGotoRows@{@} = {]b4_pgoto[};
inline constexpr int16_t kDefaultGotos@{@} = {]b4_defgoto[};
inline constexpr int16_t kPackedMoves@{@} = {]b4_table[};
inline constexpr int16_t kPackedColumns@{@} = {]b4_check[};
inline constexpr uint8_t kRuleSymbols@{@} = {]b4_r1[};
inline constexpr uint8_t kRuleLengths@{@} = {]b4_r2[};
inline constexpr const char* kSymbolNames@{@} = {]b4_symbol_names[};

struct Reduction {
  int symbol;
  int length;
};

// Leaves the rule's value in the slot of its first symbol.
@{@{gnu::always_inline@}@} inline Reduction run_action(int rule, ParserSlot* top, Parser& p, int& lookahead) {
  switch (rule) {
]b4_user_actions[
    default: return {kRuleSymbols@{rule@}, kRuleLengths@{rule@}};
  }
}

}
]
b4_output_end
