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

bool is_dead(Context& context) {
  for (const Guard* guard = context.at.guard; guard; guard = guard->outer) {
    const Expression* condition = guard->condition;
    if (known_truth(context, condition) == !guard->holds) return true;
    // As in `for (int i = 0; i < kCount; ++i)` with a count of zero.
    if (guard->holds && condition->kind == ExpressionKind::Binary && condition->op == Operator::Less &&
        evaluate_integer(context, condition->operands[1]) == 0)
      return true;
  }
  return false;
}

bool may_be_dead(Context& context) {
  return context.at.instantiation || context.at.is_unevaluated || context.at.follows_constant_test || is_dead(context);
}

const syntax::Expression& without_parentheses(const syntax::Expression& written) {
  const syntax::Expression* inner = &written;
  while (inner->kind == syntax::ExpressionKind::Parentheses) inner = inner->left;
  return *inner;
}

}  // namespace hlslc::frontend
