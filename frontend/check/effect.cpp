#include "frontend/check/conversion.h"
#include "frontend/check/declaration.h"
#include "frontend/check/expression.h"
#include "frontend/syntax/parser.h"

// DXC skips effect syntax, so under a shader's profile nothing in it is an error.
namespace hlslc::frontend {
namespace {

// None unless it is a number that has no effects.
const Expression* check_state_argument(Context& context, const syntax::Expression& written) {
  const Expression* value = settle(context, decay(context, check_expression(context, written)));
  return value->type->is_numeric() && !value->has_effects ? value : nullptr;
}

void add_entries(Context& context, const syntax::List<syntax::State>& states, SmallVector<StateEntry>& entries) {
  for (const syntax::State& state : states) {
    if (!state.name.symbol) {
      add_entries(context, state.element, entries);
      continue;
    }
    SmallVector<const Expression*, 4> arguments;
    for (const syntax::Expression& argument : state.arguments)
      arguments.push_back(check_state_argument(context, argument));
    entries.push_back({state.name, state.index ? check_state_argument(context, *state.index) : nullptr,
                       context.arena.copy(arguments)});
  }
}

}  // namespace

void check_state_block(Context& context, Variable& variable, const syntax::Deferred& braces) {
  if (context.at.function) return;
  const Diagnostics::Trap trap(context.diagnostics);
  SmallVector<StateEntry> entries;
  add_entries(context, context.parser.parse_states(braces), entries);
  if (!entries.empty()) context.program.state_blocks.push_back({&variable, context.arena.copy(entries)});
}

void check_technique(Context& context, const syntax::Container& technique) {
  const Diagnostics::Trap trap(context.diagnostics);
  context.parser.parse_passes(*technique.declarator->states);
}

}  // namespace hlslc::frontend
