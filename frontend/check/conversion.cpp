#include "frontend/check/conversion.h"

#include <algorithm>

#include "frontend/check/record.h"
#include "frontend/check/warnings/warnings.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

// Kinds of conversion, cheapest first. One of a kind costs more than all of a call's conversions of earlier kinds.
enum class Change : uint8_t { Spelling, Splat, Widening, Sign, Narrowing, ToFloat, FromFloat, Truncation, Aggregate };

constexpr Cost cost_of(Change change) { return Cost{1} << (7 * static_cast<int>(change)); }

Cost literal_cost(ScalarKind from, ScalarKind to) {
  using enum ScalarKind;
  const Cost step = cost_of(Change::Spelling);
  if (from == LiteralFloat) {
    if (!is_float(to)) return cost_of(Change::FromFloat) + (to == Int ? 0 : step);
    return to == Float ? step : step * (to == Double ? 2 : 3);
  }
  if (to == Bool) return cost_of(Change::FromFloat);
  if (is_float(to)) return cost_of(Change::ToFloat) + (to == Float ? 0 : step);
  if (to == Int) return step;
  return step * (to == Uint ? 2 : 3 + !ir::is_signed(ir_scalar(to)));
}

Cost scalar_cost(ScalarKind from, ScalarKind to) {
  if (from == to) return 0;
  if (is_literal(from)) return literal_cost(from, to);
  // Among conversions of one kind, the nearer type wins.
  const Cost distance = static_cast<Cost>(std::abs(static_cast<int>(from) - static_cast<int>(to)));
  if (to == ScalarKind::Bool) return cost_of(Change::FromFloat) + cost_of(Change::Narrowing);
  if (is_float(from) && !is_float(to)) return cost_of(Change::FromFloat) + (to == ScalarKind::Int ? 0 : 1);
  if (!is_float(from) && is_float(to)) return cost_of(Change::ToFloat) + (to == ScalarKind::Float ? 0 : 1);
  if (from == ScalarKind::Bool) return cost_of(Change::Sign) + (to == ScalarKind::Int ? 0 : 1);
  const Cost resize = precision_of(to) < precision_of(from) ? cost_of(Change::Narrowing) : cost_of(Change::Widening);
  const bool changes_sign = ir::is_signed(ir_scalar(from)) != ir::is_signed(ir_scalar(to));
  if (changes_sign) return cost_of(Change::Sign) + (precision_of(to) == precision_of(from) ? 0 : resize);
  return resize + distance;
}

// DXC's order, as its choices between overloads show it. It reuses the weights of `Change` for kinds of its own.
Cost scalar_cost_in_dxc(ScalarKind from, ScalarKind to) {
  constexpr Cost kWidening = cost_of(Change::Widening);
  constexpr Cost kToSigned = cost_of(Change::Sign);
  constexpr Cost kToUnsigned = cost_of(Change::Narrowing);
  constexpr Cost kLossy = cost_of(Change::ToFloat);
  constexpr Cost kToFloat = cost_of(Change::FromFloat);
  if (from == to) return 0;
  if (to == ScalarKind::Bool) return kLossy;
  if (from == ScalarKind::Bool) return kToFloat;
  // A 32-bit `half` gets there by way of `float`.
  const Cost detour = !is_literal(from) && (from == ScalarKind::Half || to == ScalarKind::Half) ? kWidening : 0;
  if (is_float(from) != is_float(to)) return (is_float(to) ? kToFloat : kLossy) + detour;
  if (is_literal(from)) return is_minimum_precision(to) ? kToFloat : 0;
  if (detour && (is_minimum_precision(from) || is_minimum_precision(to))) return kLossy + detour;
  if (is_float(from)) return to > from ? kWidening : kLossy;
  const bool was_signed = ir::is_signed(ir_scalar(from));
  const bool is_signed = ir::is_signed(ir_scalar(to));
  if (precision_of(to) < precision_of(from)) return kLossy + (was_signed && !is_signed ? kToUnsigned : 0);
  const bool widens = precision_of(to) > precision_of(from);
  if (was_signed == is_signed) return kWidening;
  if (is_signed) return is_minimum_precision(to) ? kLossy : kToSigned + (widens ? kWidening : 0);
  if (is_minimum_precision(from)) return kToFloat;
  return widens ? kWidening : kToUnsigned;
}

std::optional<Cost> shape_cost(const Type* from, const Type* to) {
  const Cost respelling = from->kind == to->kind ? 0 : 4 * cost_of(Change::Spelling);
  if (from->components() == 1) return to->components() == 1 ? respelling : cost_of(Change::Splat) + respelling;
  const Cost truncation = to->components() < from->components() ? cost_of(Change::Truncation) : 0;
  if (to->components() == 1) return truncation;
  if (from->kind == to->kind) {
    if (to->rows > from->rows || to->columns > from->columns) return std::nullopt;
    return truncation;
  }
  const Type* matrix = from->is(TypeKind::Matrix) ? from : to;
  const bool is_one_line = matrix->rows == 1 || matrix->columns == 1;
  if (to->components() > from->components() || (truncation && !is_one_line)) return std::nullopt;
  return truncation + respelling;
}

bool have_same_leaves(Context& context, const Type* from, const Type* to) {
  if (leaf_count(from) != leaf_count(to) || leaf_count(to) > kMaxGatheredLeaves) return false;
  std::vector<const Type*> from_leaves;
  std::vector<const Type*> to_leaves;
  list_leaves(context, from, from_leaves);
  list_leaves(context, to, to_leaves);
  return from_leaves == to_leaves;
}

bool is_same_object(const Type* from, const Type* to) {
  if (from->object != to->object || from->element.type != to->element.type) return false;
  return from->count == to->count || from->is_resource();
}

std::optional<Cost> aggregate_cost(Context& context, const Type* from, const Type* to) {
  if (!is_complete(context, from) || !is_complete(context, to)) return std::nullopt;
  if (derives_from(from, to)) return cost_of(Change::Widening) + from->record->depth - to->record->depth;
  const bool are_lists = !from->is(TypeKind::Struct) && !to->is(TypeKind::Struct);
  if (are_lists && from->element.type == to->element.type && (from->count == to->count || to->count == 0)) {
    return cost_of(Change::Spelling);
  }
  if (from->is_open_array() || to->is_open_array()) {
    const bool holds_same_objects = are_lists && from->element->is(TypeKind::Object) && to->is_open_array() &&
                                    to->element->is(TypeKind::Object) &&
                                    is_same_object(from->element.type, to->element.type);
    return holds_same_objects ? std::optional(2 * cost_of(Change::Spelling)) : std::nullopt;
  }
  if (are_lists && from->count == to->count && from->element->components() == to->element->components()) {
    if (const auto cost = conversion_cost(context, from->element.type, to->element.type))
      return *cost + cost_of(Change::Spelling);
  }
  // Since HLSL 2021, one named struct needs a cast to become another.
  const auto is_named = [](const Type* type) { return type->is(TypeKind::Struct) && type->record->name; };
  if ((is_named(from) && is_named(to) && !context.rules.like_structs_convert) || !have_same_leaves(context, from, to))
    return std::nullopt;
  return cost_of(Change::Aggregate);
}

// The commonest conversions need no cost worked out.
bool can_convert(Context& context, const Type* from, const Type* to) {
  const bool is_same_shape = from->kind == to->kind && from->rows == to->rows && from->columns == to->columns;
  return (to->is_numeric() && (is_same_shape || from->is(TypeKind::Scalar))) || conversion_cost(context, from, to);
}

bool can_cast(Context& context, const Type* from, const Type* to) {
  const auto is_address = [](const Type* type) { return type->is(ObjectKind::BufferPointer); };
  if (is_address(from)) return to->is_numeric() && to->components() == 1;
  if (is_address(to)) return from->is_numeric() && from->components() == 1 && is_integer(from->scalar);
  if (!is_complete(context, from) || !is_complete(context, to)) return false;
  if (from->is_numeric() && to->is_numeric()) return false;
  if (to->is_open_array()) return false;
  const bool is_one_number = (from->is_numeric() || from->is(TypeKind::Enum)) && from->components() == 1;
  // `(S)0` leaves any resources in S unset.
  if (is_one_number) return is_plain_data(to) || to->is_aggregate();
  if (leaf_count(from) < leaf_count(to)) return false;
  if (is_plain_data(from) && is_plain_data(to)) return true;
  if ((!from->is_aggregate() && !to->is_aggregate()) || leaf_count(from) > kMaxGatheredLeaves) return false;
  std::vector<const Type*> from_leaves;
  std::vector<const Type*> to_leaves;
  list_leaves(context, from, from_leaves);
  list_leaves(context, to, to_leaves);
  return std::equal(to_leaves.begin(), to_leaves.end(), from_leaves.begin(),
                    [](const Type* a, const Type* b) { return a == b || (a->is_numeric() && b->is_numeric()); });
}

// A node of literal type that did not fold, such as `c ? 1.0 : 2.0`, is computed in the type that it is wanted in.
const Expression* retype(Context& context, const Expression* value, ScalarKind scalar) {
  const Type* type = context.types.with_scalar(value->type, scalar);
  if (value->kind == ExpressionKind::Constant)
    return context.make(ExpressionKind::Convert, type, value->range, {value});
  const Nested nested(context, value->location);
  Expression* copy = context.nodes().make<Expression>(*value);
  const auto operands = context.nodes().copy(value->operands);
  for (const Expression*& operand : operands) {
    if (operand->type->is_literal() && operand->type->scalar == value->type->scalar)
      operand = retype(context, operand, scalar);
  }
  copy->type = type;
  copy->operands = operands;
  return copy;
}

void warn_of_loss(Context& context, const Expression* value, const Type* to) {
  const Type* from = value->type;
  if (!from->is_numeric() || !to->is_numeric()) return;
  if (value->is_constant && from->is(TypeKind::Scalar) && to->is(TypeKind::Scalar))
    warn_of_changed_constant(context, value, to);
  if (to->components() < from->components()) {
    context.diagnostics.report(value->range, msg::implicit_truncation(context.text(from), context.text(to)));
  } else if (!value->is_constant && !is_literal(from->scalar) && is_float(from->scalar) == is_float(to->scalar) &&
             to->scalar != ScalarKind::Bool && !is_minimum_precision(to->scalar) &&
             ir::bit_width(ir_scalar(to->scalar)) < ir::bit_width(ir_scalar(from->scalar)) &&
             from->scalar != ScalarKind::Bool) {
    context.diagnostics.report(value->range, msg::implicit_narrowing(context.text(from), context.text(to)));
  }
}

const Expression* contents_of(Context& context, const Expression* block) {
  Expression* contents = context.make(ExpressionKind::Contents, block->type->element.type, block->range, {block});
  contents->is_place = contents->is_read_only = true;
  contents->is_constant = false;
  return contents;
}

// The conversion is known to be allowed.
const Expression* apply(Context& context, const Expression* value, const Type* to, SourceRange range) {
  const Type* from = value->type;
  if (from == to) return value;
  if (value->is_lossy_quotient && to->is_numeric() && is_float(to->scalar)) warn_of_lossy_quotient(context, value);
  if (from->is_block() && !to->is_block()) return apply(context, contents_of(context, value), to, range);
  if (derives_from(from, to)) return to_base(context, value, to);
  if (from->is(TypeKind::Array) && to->is_open_array()) return value;
  if (from->is(TypeKind::HeapElement) && value->kind == ExpressionKind::Sequence) {
    const Nested nested(context, value->location);
    return context.make(ExpressionKind::Sequence, to, range,
                        {value->operands[0], apply(context, value->operands[1], to, range)});
  }
  if (from->is(TypeKind::HeapElement)) {
    Expression* element = context.nodes().make<Expression>(*value);
    element->type = to;
    return element;
  }
  if (to->is_aggregate() && leaf_count(to) > kMaxGatheredLeaves) {
    return context.error(range, msg::cast_too_large(context.text(to), kMaxGatheredLeaves));
  }
  if (from->is_literal() && value->kind != ExpressionKind::Constant &&
      !(to->is_literal() && to->scalar == from->scalar)) {
    const bool is_same_class =
        to->is_numeric() && is_float(to->scalar) == is_float(from->scalar) && to->scalar != ScalarKind::Bool;
    ScalarKind scalar = settled_scalar(context, value);
    // Integer literals are signed, so they are computed as signed and converted afterwards, unless 64 bits are wanted.
    if (is_same_class && (is_float(to->scalar) || precision_of(to->scalar) == 64)) scalar = to->scalar;
    value = retype(context, value, scalar);
    if (value->type == to) return value;
  }
  return fold_literal(context, context.make(ExpressionKind::Convert, to, range, {value}));
}

}  // namespace

void list_leaves(Context& context, const Type* type, std::vector<const Type*>& leaves) {
  if (type->is(TypeKind::Struct)) {
    if (type->record->base) list_leaves(context, type->record->base, leaves);
    for (const Variable* field : type->record->fields) list_leaves(context, field->type.type, leaves);
  } else if (type->is_aggregate()) {
    for (uint32_t i = 0; i < type->count; ++i) list_leaves(context, type->element.type, leaves);
  } else if (type->is_numeric() || type->is(TypeKind::Enum)) {
    leaves.insert(leaves.end(), type->components(), context.types.scalar(type->scalar));
  } else {
    leaves.push_back(type);
  }
}

bool derives_from(const Type* derived, const Type* base) {
  if (!derived->is(TypeKind::Struct)) return false;
  for (const Type* ancestor = derived->record->base; ancestor; ancestor = ancestor->record->base) {
    if (ancestor == base) return true;
  }
  return false;
}

const Expression* to_base(Context& context, const Expression* object, const Type* base) {
  while (object->type != base) {
    Expression* part = context.make(ExpressionKind::Base, object->type->record->base, object->range, {object});
    part->is_place = object->is_place;
    part->is_read_only = object->is_read_only;
    object = part;
  }
  return object;
}

std::optional<Cost> conversion_cost(Context& context, const Type* from, const Type* to) {
  if (from == to || from->is_error() || to->is_error()) return 0;
  if (to->is_numeric() && (from->is_numeric() || (from->is(TypeKind::Enum) && !from->record->is_scoped_enum))) {
    const auto shape = shape_cost(from, to);
    if (!shape) return std::nullopt;
    return *shape + scalar_cost(from->scalar, to->scalar);
  }
  if (from->is(TypeKind::HeapElement))
    return to->is_resource() && !to->is_of_node() ? std::optional<Cost>(0) : std::nullopt;
  if (from->is_aggregate() && to->is_aggregate()) return aggregate_cost(context, from, to);
  if (from->is(TypeKind::Object) && to->is(TypeKind::Object) && is_same_object(from, to))
    return cost_of(Change::Spelling);
  if (from->is_block() && !to->is(TypeKind::Object)) {
    if (const auto cost = conversion_cost(context, from->element.type, to)) return *cost + cost_of(Change::Spelling);
  }

  return std::nullopt;
}

Cost conversion_cost_in_dxc(Context& context, const Type* from, const Type* to) {
  const bool is_of_numbers = from->is_numeric() && to->is_numeric();
  const Cost cost = is_of_numbers ? shape_cost(from, to).value_or(0) + scalar_cost_in_dxc(from->scalar, to->scalar)
                                  : conversion_cost(context, from, to).value_or(0);
  // It sees no cost in a change of spelling.
  return cost - cost % cost_of(Change::Splat);
}

const Expression* convert(Context& context, const Expression* value, const Type* to) {
  const Type* from = value->type;
  if (from == to) return value;
  if (from->is_error() || to->is_error()) return context.invalid();

  if (!can_convert(context, from, to)) {
    const bool cast_helps = can_cast(context, from, to);
    return context.error(value->range, msg::cannot_convert_because(context.text(from), context.text(to),
                                                                   cast_helps ? " without a cast" : ""));
  }
  warn_of_loss(context, value, to);
  return apply(context, value, to, value->range);
}

const Expression* cast(Context& context, const Expression* value, const Type* to, SourceRange range) {
  if (value->is_error() || to->is_error()) return context.invalid();
  if (to->is(TypeKind::Void)) return context.make(ExpressionKind::Convert, to, range, {settle(context, value)});

  if (value->type->is_block() && !to->is_block()) value = contents_of(context, value);
  if (!can_convert(context, value->type, to) && !can_cast(context, value->type, to)) {
    return context.error(range, msg::cannot_cast(context.text(value->type), context.text(to)));
  }
  return apply(context, value, to, range);
}

const Expression* to_condition(Context& context, const Expression* value) {
  const Type* type = value->type;
  if (type->is_numeric() && type->components() > 1) {
    return context.error(value->range, msg::condition_not_scalar(context.text(type)));
  }
  const Type* boolean = context.types.scalar(ScalarKind::Bool);
  return type->is(ObjectKind::BufferPointer) ? cast(context, value, boolean, value->range)
                                             : convert(context, value, boolean);
}

const Expression* decay(Context& context, const Expression* value) {
  const Type* type = value->type;
  if (type->is_block()) return contents_of(context, value);
  if (!type->is(TypeKind::Enum) || type->record->is_scoped_enum) return value;
  return context.make(ExpressionKind::Convert, context.types.scalar(type->scalar), value->range, {value});
}

ScalarKind settled_scalar(Context& context, const Expression* value) {
  const ScalarKind scalar = value->type->scalar;
  if (scalar != ScalarKind::LiteralInt) return scalar == ScalarKind::LiteralFloat ? ScalarKind::Float : scalar;
  if (value->kind != ExpressionKind::Constant) {
    ScalarKind widest = ScalarKind::Int;
    for (const Expression* operand : value->operands) {
      const bool counts = operand->type->is_literal() && operand->type->scalar == scalar;
      if (counts && operand->kind == ExpressionKind::Constant)
        widest = std::max(widest, settled_scalar(context, operand));
    }
    return widest;
  }
  ir::Value first = value->constant;
  while (context.constants[first].kind == ir::ConstantKind::Composite) first = context.constants.member(first, 0);
  const auto number = static_cast<int64_t>(context.constants[first].bits);
  if (number >= INT32_MIN && number <= INT32_MAX) return ScalarKind::Int;
  return number >= 0 && number <= UINT32_MAX ? ScalarKind::Uint : ScalarKind::Int64;
}

const Expression* settle(Context& context, const Expression* value) {
  return value->type->is_literal() ? retype(context, value, settled_scalar(context, value)) : value;
}

const Expression* fold_literal(Context& context, const Expression* value) {
  if (!value->type->is_literal() || !value->is_constant) return value;
  const ir::Value folded = context.evaluator.evaluate(*value);
  return folded ? context.make_constant(value->type, value->range, folded) : value;
}

ScalarKind common_scalar(ScalarKind left, ScalarKind right) {
  const ScalarKind common = std::max(left, right);
  const ScalarKind other = std::min(left, right);
  if (common == ScalarKind::LiteralFloat && !is_literal(other)) return ScalarKind::Float;
  // As in C, unsigned wins between integers that are held in the same width, whatever precision they ask for.
  if (ir_scalar(other) == ir::Scalar::U32 && ir_scalar(common) == ir::Scalar::I32) return ScalarKind::Uint;
  if (common == ScalarKind::Half && other != common && other != ScalarKind::Bool && !is_literal(other))
    return ScalarKind::Float;
  if (common == ScalarKind::LiteralInt && other == ScalarKind::Bool) return ScalarKind::Int;
  const bool is_packed = common == ScalarKind::PackedInt8 || common == ScalarKind::PackedUint8;
  return is_packed && left != right ? ScalarKind::Uint : common;
}

const Type* common_shape(const Type* left, const Type* right) {
  if (left->components() == 1 && right->components() == 1) return left;
  if (left->components() == 1 || right->components() == 1) return left->components() == 1 ? right : left;
  if (shape_cost(right, left)) return left;
  return shape_cost(left, right) ? right : nullptr;
}

ir::Value evaluate(Context& context, const Expression* value) {
  if (value->kind == ExpressionKind::Constant) return value->constant;
  return value->is_constant ? context.evaluator.evaluate(*value) : ir::Value{};
}

std::optional<int64_t> evaluate_integer(Context& context, const Expression* value) {
  const Type* type = value->type;
  if ((!type->is_numeric() && !type->is(TypeKind::Enum)) || type->components() != 1 || is_float(type->scalar))
    return std::nullopt;
  const ir::Value folded = evaluate(context, value);
  if (!folded || context.constants[folded].kind != ir::ConstantKind::Scalar) return std::nullopt;
  return ir::integer_from_bits(ir_scalar(type->scalar), context.constants[folded].bits);
}

std::optional<bool> known_truth(Context& context, const Expression* condition, int depth) {
  constexpr int kDeepest = 16;
  if (const std::optional<int64_t> known = evaluate_integer(context, condition)) return *known != 0;
  if (depth == kDeepest || !condition->type->is(TypeKind::Scalar)) return std::nullopt;
  if (condition->op == Operator::LogicalNot) {
    const std::optional<bool> operand = known_truth(context, condition->operands[0], depth + 1);
    return operand ? std::optional(!*operand) : std::nullopt;
  }
  if (condition->op != Operator::LogicalAnd && condition->op != Operator::LogicalOr) return std::nullopt;
  const bool deciding = condition->op == Operator::LogicalOr;
  for (const Expression* operand : condition->operands) {
    if (known_truth(context, operand, depth + 1) == deciding) return deciding;
  }
  return std::nullopt;
}

std::optional<int64_t> require_integer(Context& context, const Expression* value, std::string_view what) {
  const auto integer = evaluate_integer(context, value);
  if (!integer && !value->is_error()) context.error(value->range, msg::needs_constant_integer(what));
  return integer;
}

}  // namespace hlslc::frontend
