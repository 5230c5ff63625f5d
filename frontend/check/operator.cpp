#include "frontend/check/call.h"
#include "frontend/check/conversion.h"
#include "frontend/check/expression.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/syntax/parser.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

bool needs_integers(Operator op) { return op >= Operator::ShiftLeft && op <= Operator::BitXor; }
bool is_logical(Operator op) { return op == Operator::LogicalAnd || op == Operator::LogicalOr; }

// Arithmetic on bools is done in ints.
ScalarKind promoted(ScalarKind scalar) { return scalar == ScalarKind::Bool ? ScalarKind::Int : scalar; }

const Expression* with_operator(Context& context, Expression* node, Operator op, SourceLocation location) {
  node->op = op;
  node->location = location;
  return fold_literal(context, node);
}

const Expression* report_operands(Context& context, const syntax::Expression& written, const Type* left,
                                  const Type* right) {
  return context.error(
      written.location,
      msg::bad_binary_operands(spelling_of(written.op), written.kind == syntax::ExpressionKind::Assign ? "=" : "",
                               context.text(left), context.text(right)));
}

// The scalar that `op` computes in, or none if it cannot take these.
std::optional<ScalarKind> operation_scalar(Context& context, Operator op, const Expression* left,
                                           const Expression* right) {
  const ScalarKind first = left->type->scalar;
  const ScalarKind second = right->type->scalar;
  if (is_logical(op)) return ScalarKind::Bool;
  if (needs_integers(op) && (is_float(first) || is_float(second))) return std::nullopt;
  const bool are_known = left->kind == ExpressionKind::Constant && right->is_constant;
  if (is_shift(op)) return promoted(are_known && is_literal(second) ? first : settled_scalar(context, left));
  const ScalarKind common = common_scalar(first, second);
  if (is_comparison(op) && is_literal(common) && !are_known)
    return common_scalar(settled_scalar(context, left), settled_scalar(context, right));
  const bool keeps_bools = op == Operator::Equal || op == Operator::NotEqual;
  return keeps_bools ? common : promoted(common);
}

// Operands change scalar type in silence; only lost components are worth a warning.
const Expression* to_operand(Context& context, const Expression* value, const Type* type) {
  if (value->type == type) return value;
  if (value->type->components() > type->components()) return convert(context, value, type);
  return cast(context, value, type, value->range);
}

const Expression* apply_binary(Context& context, const syntax::Expression& written, const Expression* left,
                               const Expression* right) {
  const Operator op = written.op;
  if (left->is_error() || right->is_error()) return context.invalid();
  if (op == Operator::Comma) {
    return context.make(ExpressionKind::Sequence, settle(context, right)->type, written.range,
                        {settle(context, left), settle(context, right)});
  }
  if (!left->type->is_numeric() || !right->type->is_numeric()) {
    if (const Expression* call = call_operator(context, spelling_of(op), left, {&right, 1}, written.range)) return call;
    if (left->type == right->type && left->type->is(TypeKind::Enum) &&
        (is_comparison(op) || !left->type->record->is_scoped_enum)) {
      // Unlike in C++, arithmetic on two values of one enum has the enum's type.
      const Type* enumeration = left->type;
      left = cast(context, left, context.types.scalar(left->type->scalar), left->range);
      const Expression* result = apply_binary(context, written, left, cast(context, right, left->type, right->range));
      return result->type->scalar == ScalarKind::Bool ? result : cast(context, result, enumeration, written.range);
    }
    left = decay(context, left);
    right = decay(context, right);
    if (!left->type->is_numeric() || !right->type->is_numeric())
      return report_operands(context, written, left->type, right->type);
  }
  const Type* shape = common_shape(left->type, right->type);
  const auto scalar = operation_scalar(context, op, left, right);
  if (!shape || !scalar) return report_operands(context, written, left->type, right->type);
  const bool short_circuits = is_logical(op) && context.rules.short_circuits;
  if (short_circuits && shape->components() > 1) {
    const std::string function = op == Operator::LogicalAnd ? "and" : "or";
    context.error(written.location, msg::vector_logical_operator(spelling_of(op), function, context.text(shape)));
    context.diagnostics.offer_fix({Edit::before(written.range.first, function + '('),
                                   Edit::replace(written.location, ","), Edit::after(written.range.last, ")")});
    return context.invalid();
  }
  if (op >= Operator::Divide && op <= Operator::ShiftRight) warn_of_operands(context, written, left, right);
  if (op >= Operator::ShiftLeft) warn_of_precedence(context, written, left, right);
  const Type* type = context.types.with_scalar(shape, *scalar);
  const Type* result = is_comparison(op) ? context.types.with_scalar(shape, ScalarKind::Bool) : type;
  Expression* node = context.make(short_circuits ? ExpressionKind::ShortCircuit : ExpressionKind::Binary, result,
                                  written.range, {to_operand(context, left, type), to_operand(context, right, type)});
  const Expression* value = with_operator(context, node, op, written.location);
  if (op != Operator::Divide || !value->is_constant || !is_lossy_quotient(context, written, left, right)) return value;
  Expression* quotient = context.nodes().make<Expression>(*value);
  quotient->is_lossy_quotient = true;
  return quotient;
}

const Expression* make_update(Context& context, ExpressionKind kind, Operator op, const syntax::Expression& written,
                              const Expression* place, const Expression* value) {
  Expression* node = context.make(kind, place->type, written.range, {place, value});
  node->is_place = kind != ExpressionKind::PostUpdate;
  node->has_effects = true;
  node->is_constant = false;
  return with_operator(context, node, op, written.location);
}

const Expression* check_step(Context& context, const syntax::Expression& written, const Expression* place) {
  const Type* type = place->type;
  if (!type->is_numeric() || type->scalar == ScalarKind::Bool) {
    return context.error(written.location, msg::bad_unary_operand(spelling_of(written.op), context.text(type)));
  }
  if (!require_writable(context, place, "change")) return context.invalid();
  const Expression* one =
      cast(context, context.make_integer(ScalarKind::LiteralInt, written.location, 1), type, written.location);
  const bool is_postfix = written.kind == syntax::ExpressionKind::Postfix;
  return make_update(context, is_postfix ? ExpressionKind::PostUpdate : ExpressionKind::Update,
                     written.op == Operator::Increment ? Operator::Add : Operator::Subtract, written, place, one);
}

// The type that both arms of a choice convert to, or none.
const Type* common_type(Context& context, const Expression*& if_true, const Expression*& if_false) {
  if (if_true->type == if_false->type) return if_true->type;
  if_true = decay(context, if_true);
  if_false = decay(context, if_false);
  const Type* first = if_true->type;
  const Type* second = if_false->type;
  if (first->is_numeric() && second->is_numeric()) {
    const Type* shape = common_shape(first, second);
    return shape ? context.types.with_scalar(shape, common_scalar(first->scalar, second->scalar)) : nullptr;
  }
  // An array without a size converts only when it is a parameter, never as the result of `?:`.
  if (first->is_open_array() || second->is_open_array()) return nullptr;
  if (conversion_cost(context, second, first)) return first;
  return conversion_cost(context, first, second) ? second : nullptr;
}

const Expression* make_choice(Context& context, ExpressionKind kind, const Expression* condition,
                              const Expression* if_true, const Expression* if_false, SourceRange range) {
  if (condition->is_error() || if_true->is_error() || if_false->is_error()) return context.invalid();
  const Type* type = common_type(context, if_true, if_false);
  if (!type)
    return context.error(range, msg::no_common_type(context.text(if_true->type), context.text(if_false->type)));
  condition = decay(context, condition);
  if (condition->type->is_numeric() && condition->type->components() > 1) {
    const Type* shape = type->is_numeric() ? common_shape(type, condition->type) : nullptr;
    if (!shape)
      return context.error(range, msg::bad_choice_condition(context.text(condition->type), context.text(type)));
    type = context.types.with_scalar(shape, type->scalar);
    condition = to_operand(context, condition, context.types.with_scalar(shape, ScalarKind::Bool));
  } else {
    condition = to_condition(context, condition);
  }
  if (condition->is_error()) return condition;
  if (type->is(TypeKind::HeapElement)) return context.error(range, msg::untyped_descriptor_choice);
  return fold_literal(
      context, context.make(kind, type, range,
                            {condition, to_operand(context, if_true, type), to_operand(context, if_false, type)}));
}

// For an operand that matters only if `condition` is `holds`.
const Expression* check_guarded(Context& context, const syntax::Expression& written, const Expression* condition,
                                bool holds) {
  const Guard guard{condition, holds, context.at.guard};
  const Override guarded(context.at.guard, &guard);
  return check_expression(context, written);
}

}  // namespace

const Expression* check_unary(Context& context, const syntax::Expression& written) {
  const Operator op = written.op;
  const Expression* operand = check_expression(context, *written.left);
  if (operand->is_error()) return operand;
  if (const Expression* call = call_operator(context, spelling_of(op), operand, {}, written.range)) return call;
  if (op == Operator::Increment || op == Operator::Decrement) return check_step(context, written, operand);
  operand = operand->type->is(ObjectKind::BufferPointer) ? to_condition(context, operand) : decay(context, operand);
  const Type* type = operand->type;
  if (!type->is_numeric() || (op == Operator::BitNot && is_float(type->scalar))) {
    return context.error(written.location, msg::bad_unary_operand(spelling_of(op), context.text(type)));
  }
  type = context.types.with_scalar(type, op == Operator::LogicalNot ? ScalarKind::Bool : promoted(type->scalar));
  Expression* node = context.make(ExpressionKind::Unary, type, written.range, {to_operand(context, operand, type)});
  return with_operator(context, node, op, written.location);
}

const Expression* check_binary(Context& context, const syntax::Expression& written) {
  // A long sum leans left, and is walked without recursion.
  constexpr size_t kLongestChain = 1 << 16;
  SmallVector<const syntax::Expression*> chain;
  const syntax::Expression* leftmost = &written;
  for (; leftmost->kind == syntax::ExpressionKind::Binary; leftmost = leftmost->left) chain.push_back(leftmost);
  if (chain.size() > kLongestChain)
    context.diagnostics.fatal(written.location, msg::operator_chain_too_long(kLongestChain));
  const Expression* result = check_expression(context, *leftmost);
  for (; !chain.empty(); chain.pop_back()) {
    const syntax::Expression& link = *chain.back();
    const Expression* right = is_logical(link.op)
                                  ? check_guarded(context, *link.right, result, link.op == Operator::LogicalAnd)
                                  : check_expression(context, *link.right);
    result = apply_binary(context, link, result, right);
  }
  return result;
}

const Expression* check_assignment(Context& context, const syntax::Expression& written) {
  const Expression* place = as_place(context, check_expression(context, *written.left));
  const Expression* value = check_expression(context, *written.right);
  if (place->is_error() || value->is_error()) return context.invalid();
  if (!place->is_place) return context.error(written.location, msg::not_stored("assign to"));
  const Type* type = place->type;
  if (written.op == Operator::None) {
    if (!require_writable(context, place, "assign to")) return context.invalid();
    if (place->kind == ExpressionKind::Variable || place->kind == ExpressionKind::Field)
      warn_of_coherence(context, value, place->variable->type);
    value = convert(context, value, type);
    return value->is_error() ? value
                             : make_update(context, ExpressionKind::Assign, Operator::None, written, place, value);
  }
  value = decay(context, value);
  const bool are_numbers = (type->is_numeric() || type->is(TypeKind::Enum)) && value->type->is_numeric();
  const auto scalar = are_numbers ? operation_scalar(context, written.op, place, value) : std::nullopt;
  const Type* computed = scalar ? context.types.with_scalar(type, *scalar) : nullptr;
  const bool is_bitwise = written.op >= Operator::BitAnd && written.op <= Operator::BitXor;
  const bool is_refused = context.rules.checks_integer_like_types && are_numbers && !is_bitwise &&
                          (type->is(TypeKind::Enum) || type->scalar == ScalarKind::Bool);
  if (!computed || is_refused || !conversion_cost(context, value->type, computed))
    return report_operands(context, written, type, value->type);
  if (!require_writable(context, place, "assign to")) return context.invalid();
  if (written.op >= Operator::Divide && written.op <= Operator::ShiftRight)
    warn_of_operands(context, written, place, value);
  return make_update(context, ExpressionKind::Update, written.op, written, place, to_operand(context, value, computed));
}

const Expression* check_conditional(Context& context, const syntax::Expression& written) {
  const Expression* condition = check_expression(context, *written.left);
  const Expression* if_true = check_guarded(context, *written.right, condition, true);
  const Expression* if_false = check_guarded(context, *written.third, condition, false);
  warn_of_choice_precedence(context, written, condition);
  if (!context.rules.short_circuits) return make_select(context, condition, if_true, if_false, written.range);
  if (context.rules.choice_truncates_condition && condition->type->is(TypeKind::Vector) &&
      if_true->type->is(TypeKind::Scalar) && if_false->type->is(TypeKind::Scalar))
    condition = convert(context, condition, context.types.scalar(ScalarKind::Bool));
  if (condition->type->is_numeric() && condition->type->components() > 1) {
    context.error(condition->range, msg::vector_choice(context.text(condition->type)));
    const SourceLocation colon = context.parser.location_before(written.third->range.first);
    if (colon && written.right->op != Operator::Comma) {
      context.diagnostics.offer_fix({Edit::before(written.range.first, "select("), Edit::replace(written.location, ","),
                                     Edit::replace(colon, ","), Edit::after(written.range.last, ")")});
    }
    return context.invalid();
  }
  return make_choice(context, ExpressionKind::Conditional, condition, if_true, if_false, written.range);
}

const Expression* make_select(Context& context, const Expression* condition, const Expression* if_true,
                              const Expression* if_false, SourceRange range) {
  return make_choice(context, ExpressionKind::Select, condition, if_true, if_false, range);
}

}  // namespace hlslc::frontend
