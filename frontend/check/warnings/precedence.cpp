// Operators that bind otherwise than they seem to.

#include "frontend/check/warnings/warnings.h"
#include "support/messages/warnings.h"

namespace hlslc::frontend {
namespace {

Operator binary_operator_of(const syntax::Expression& written) {
  return written.kind == syntax::ExpressionKind::Binary ? written.op : Operator::None;
}

bool is_bitwise(Operator op) { return op == Operator::BitAnd || op == Operator::BitOr || op == Operator::BitXor; }
bool is_sum(Operator op) { return op == Operator::Add || op == Operator::Subtract; }

void offer_parentheses(Context& context, SourceLocation first, SourceLocation last) {
  context.diagnostics.offer_fix({Edit::before(first, "("), Edit::after(last, ")")});
}

// `flags & 4 == 4`. Comparisons on both sides are a logical operation that does not short-circuit.
void check_bitwise_operands(Context& context, const syntax::Expression& binary) {
  const Operator left = binary_operator_of(*binary.left);
  const Operator right = binary_operator_of(*binary.right);
  if (is_comparison(left) == is_comparison(right) || is_bitwise(left) || is_bitwise(right)) return;
  if (is_in_macro(context, binary.location)) return;
  warn(context, binary.location,
       msg::comparison_binds_first(spelling_of(is_comparison(left) ? left : right), spelling_of(binary.op)));
  if (is_comparison(left)) return offer_parentheses(context, binary.left->right->range.first, binary.range.last);
  offer_parentheses(context, binary.range.first, binary.right->left->range.last);
}

// These are right more often than not, so the fix only spells out what happens already.
void check_nested_and(Context& context, const syntax::Expression& binary, Operator inner,
                      const MessageWithFields<0>& row) {
  for (const syntax::Expression* operand : {binary.left, binary.right}) {
    if (binary_operator_of(*operand) != inner || is_in_macro(context, operand->location)) continue;
    warn(context, operand->location, row);
    offer_parentheses(context, operand->range.first, operand->range.last);
  }
}

void check_shift_operands(Context& context, const syntax::Expression& shift) {
  for (const syntax::Expression* operand : {shift.left, shift.right}) {
    if (!is_sum(binary_operator_of(*operand)) || is_in_macro(context, operand->location)) continue;
    warn(context, operand->location, msg::sum_binds_before_shift(spelling_of(operand->op), spelling_of(shift.op)));
    offer_parentheses(context, operand->range.first, operand->range.last);
  }
}

// `!layer == 3`. A comparison with a bool, 0 or 1 may be meant.
void check_negated_operand(Context& context, const syntax::Expression& binary, const Expression* left,
                           const Expression* right) {
  if (binary.left->kind != syntax::ExpressionKind::Prefix || binary.left->op != Operator::LogicalNot) return;
  if (!left->type->is_numeric() || right->kind != ExpressionKind::Constant || !is_integer(right->type->scalar)) return;
  if (context.constants[right->constant].bits <= 1 || is_in_macro(context, binary.location) || may_be_dead(context))
    return;
  warn(context, binary.left->location, msg::not_binds_before_comparison(spelling_of(binary.op)));
  offer_parentheses(context, binary.left->left->range.first, binary.range.last);
}

bool has_constant_operand(const Expression* value) {
  return value->is_constant ||
         std::ranges::any_of(value->operands, [](const Expression* operand) { return bool{operand->is_constant}; });
}

}  // namespace

void warn_of_precedence(Context& context, const syntax::Expression& binary, const Expression* left,
                        const Expression* right) {
  const Operator op = binary.op;
  if (is_comparison(op)) return check_negated_operand(context, binary, left, right);
  // DXC takes `<<` on anything but a plain integer for a stream's operator.
  if (op == Operator::ShiftLeft && (!left->type->is(TypeKind::Scalar) || context.at.instantiation)) return;
  if (is_shift(op)) return check_shift_operands(context, binary);
  if (is_bitwise(op)) check_bitwise_operands(context, binary);
  if (!context.rules.has_dxc_warnings) return;
  if (op == Operator::BitOr) check_nested_and(context, binary, Operator::BitAnd, msg::bit_and_within_bit_or);
  // With a constant operand the order may not matter, and DXC is then silent.
  if (op == Operator::LogicalOr && !has_constant_operand(left) && !has_constant_operand(right))
    check_nested_and(context, binary, Operator::LogicalAnd, msg::and_within_or);
}

// `count + is_odd ? 1 : 0`
void warn_of_choice_precedence(Context& context, const syntax::Expression& choice, const Expression* condition) {
  const Operator op = binary_operator_of(*choice.left);
  if (op < Operator::Add || op > Operator::ShiftRight || condition->kind != ExpressionKind::Binary) return;
  const Expression* last = condition->operands[1];
  const Type* type = last->kind == ExpressionKind::Convert ? last->operands[0]->type : last->type;
  const syntax::ExpressionKind written = without_parentheses(*choice.left->right).kind;
  if (!type->is(TypeKind::Scalar) || type->scalar != ScalarKind::Bool || written == syntax::ExpressionKind::Cast ||
      written == syntax::ExpressionKind::Construct || is_in_macro(context, choice.location))
    return;
  warn(context, choice.location, msg::sum_binds_before_choice(spelling_of(op)));
  offer_parentheses(context, choice.left->right->range.first, choice.range.last);
}

void warn_of_condition(Context& context, const syntax::Expression& condition) {
  if (condition.kind == syntax::ExpressionKind::Assign) {
    if (condition.op != Operator::None && condition.op != Operator::BitOr) return;
    const char* comparison = condition.op == Operator::None ? "==" : "!=";
    warn(context, condition.location, msg::assignment_as_condition(comparison));
    const Edit edit = Edit::replace(condition.location, comparison);
    const syntax::Expression& value = *condition.right;
    const bool binds_loosely =
        value.kind >= syntax::ExpressionKind::Binary && value.kind <= syntax::ExpressionKind::Conditional;
    if (!binds_loosely) return context.diagnostics.offer_fix({edit});
    return context.diagnostics.offer_fix(
        {edit, Edit::before(value.range.first, "("), Edit::after(value.range.last, ")")});
  }
  if (condition.kind != syntax::ExpressionKind::Parentheses || !context.rules.has_dxc_warnings) return;
  const syntax::Expression& inner = without_parentheses(condition);
  if (binary_operator_of(inner) != Operator::Equal || inner.left->kind != syntax::ExpressionKind::Name) return;
  Found found;
  context.scopes.find(context.at.scope, inner.left->name->word.symbol, Wanted::Values, found, context.at.visible_until);
  const Variable* variable = found.empty() ? nullptr : found[0]->as<Variable>();
  if (!variable || !variable->type->is(TypeKind::Scalar) || variable->type.qualifiers.is_const ||
      context.at.instantiation || is_in_macro(context, condition.range.first))
    return;
  warn(context, inner.location, msg::comparison_in_extra_parentheses);
  if (condition.left == &inner)
    context.diagnostics.offer_fix({Edit::replace(condition.range.first, ""), Edit::replace(condition.range.last, "")});
}

void warn_of_comma(Context& context, const syntax::Expression& value) {
  if (value.kind != syntax::ExpressionKind::Parentheses) return;
  if (binary_operator_of(without_parentheses(value)) == Operator::Comma && !is_in_macro(context, value.range.first))
    warn(context, value.range, msg::comma_as_value);
}

}  // namespace hlslc::frontend
