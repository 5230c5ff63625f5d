#include "frontend/check/warnings/warnings.h"

#include "frontend/check/conversion.h"

namespace hlslc::frontend {

void warn(Context& context, SourceRange range, MessageText message) {
  if (context.rules.has_dxc_warnings) return context.diagnostics.report(range, std::move(message));
  context.diagnostics.advise(range, std::move(message));
}

bool is_in_macro(const Context& context, SourceLocation location) {
  return context.compilation.sources.is_in_macro(location);
}

bool may_be_dead(Context& context) {
  for (const Guard* guard = context.at.guard; guard; guard = guard->outer) {
    const Expression* condition = guard->condition;
    // One constant operand can decide these.
    for (; condition->kind == ExpressionKind::ShortCircuit && !condition->is_constant;
         condition = condition->operands[0]) {
      if (condition->operands[1]->is_constant) return true;
    }
    const std::optional<int64_t> known = evaluate_integer(context, condition);
    if (known && (condition != guard->condition || (*known != 0) != guard->holds)) return true;
  }
  return context.at.instantiation || context.at.is_unevaluated;
}

const syntax::Expression& without_parentheses(const syntax::Expression& written) {
  const syntax::Expression* inner = &written;
  while (inner->kind == syntax::ExpressionKind::Parentheses) inner = inner->left;
  return *inner;
}

}  // namespace hlslc::frontend
