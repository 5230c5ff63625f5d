// A uniform's default value. FXC works out one that names other globals from their own initialisers.

#include "frontend/check/context.h"
#include "frontend/lower/module_lowering.h"
#include "support/messages/effect.h"

namespace hlslc::frontend {

// A copy in which each global is its default value. Null if that is still not a constant expression.
const Expression* ModuleLowering::with_defaults(const Expression& expression, Arena& copies, uint32_t depth) {
  if (expression.is_constant) return &expression;
  if (expression.has_effects || depth > kMaxNesting) return nullptr;
  Expression* copy = copies.make<Expression>(expression);
  copy->is_constant = true;
  if (expression.kind == ExpressionKind::Variable) {
    const Variable& variable = *expression.variable;
    auto known = defaults_.find(&variable);
    if (known == defaults_.end() && variable.storage == Storage::Static && variable.initialiser) {
      defaults_[&variable] = {};  // in case it names itself
      const Expression* value = with_defaults(*variable.initialiser, copies, depth + 1);
      known = defaults_.insert_or_assign(&variable, value ? evaluate(*value) : ir::Value{}).first;
    }
    if (known == defaults_.end() || !known->second) return nullptr;
    copy->kind = ExpressionKind::Constant;
    copy->is_place = false;
    copy->constant = known->second;
    return copy;
  }
  const auto operands = copies.copy(expression.operands);
  for (const Expression*& operand : operands) {
    operand = with_defaults(*operand, copies, depth + 1);
    if (!operand) return nullptr;
  }
  copy->operands = operands;
  return operands.empty() || expression.kind == ExpressionKind::Call ? nullptr : copy;
}

ir::Value ModuleLowering::default_of(const Variable& variable) {
  if (!module.compilation.rules.defaults_may_name_uniforms) return evaluate(*variable.initialiser);
  Arena copies;
  const Expression* expression = with_defaults(*variable.initialiser, copies, 0);
  const ir::Value value = defaults_[&variable] = expression ? evaluate(*expression) : ir::Value{};
  if (!value)
    module.compilation.diagnostics.report(variable.initialiser->range,
                                          msg::default_not_constant(module.text(variable.name)));
  return value;
}

}  // namespace hlslc::frontend
