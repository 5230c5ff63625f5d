#include "frontend/check/context.h"
#include "frontend/intrinsics/fxc_arithmetic.h"
#include "frontend/lower/function_lowering.h"
#include "support/messages/check.h"

namespace hlslc::frontend {

using ir::Op;
using ir::Value;

Op op_for(Operator op) {
  switch (op) {
    case Operator::Add: return Op::Add;
    case Operator::Subtract: return Op::Subtract;
    case Operator::Multiply: return Op::Multiply;
    case Operator::Divide: return Op::Divide;
    case Operator::Remainder: return Op::Remainder;
    case Operator::ShiftLeft: return Op::ShiftLeft;
    case Operator::ShiftRight: return Op::ShiftRight;
    case Operator::BitAnd:
    case Operator::LogicalAnd: return Op::And;
    case Operator::BitOr:
    case Operator::LogicalOr: return Op::Or;
    case Operator::BitXor: return Op::Xor;
    case Operator::Less: return Op::Less;
    case Operator::Greater: return Op::Greater;
    case Operator::LessEqual: return Op::LessEqual;
    case Operator::GreaterEqual: return Op::GreaterEqual;
    case Operator::Equal: return Op::Equal;
    case Operator::NotEqual: return Op::NotEqual;
    case Operator::Negate: return Op::Negate;
    default: return Op::Not;
  }
}

namespace {

// Whether it is so cheap and free of effects that it can be evaluated unconditionally.
bool is_trivial(const Expression& expression) {
  switch (expression.kind) {
    case ExpressionKind::Constant: return true;
    case ExpressionKind::Variable:
      return expression.is_constant || expression.variable->storage == Storage::Local ||
             (expression.variable->storage == Storage::Parameter && expression.variable->passing == Passing::In);
    case ExpressionKind::Swizzle:
    case ExpressionKind::Convert: return is_trivial(*expression.operands[0]);
    default: return false;
  }
}

// Whether a variable, return type or cast makes this resource `globallycoherent`. Its descriptor may not be declared
// so.
bool is_seen_as_coherent(const Expression& resource) {
  const Expression* holder = &resource;
  while (holder->kind == ExpressionKind::Index) holder = holder->operands[0];
  switch (holder->kind) {
    case ExpressionKind::Variable:
    case ExpressionKind::Field:
      return holder->variable->storage != Storage::External && holder->variable->type.qualifiers.is_coherent;
    case ExpressionKind::Call: return holder->function->result.qualifiers.is_coherent;
    default: return holder->is_coherent;
  }
}

}  // namespace

void FunctionLowering::mark(const Expression& expression) {
  builder_.location = expression.location;
  set_precision(expression.type);
}

void FunctionLowering::set_precision(const Type* type) {
  builder_.flags.relaxed = type->is_numeric() && is_minimum_precision(type->scalar);
}

// Lanewise ops take vectors, so matrices go through them a row at a time, and long vectors a lane at a time.
template <typename MakeRow>
Value FunctionLowering::by_row(ir::Type result, std::span<const Value> operands, MakeRow&& make_row) {
  const ir::TypeInfo info = module_.types[result];
  if (info.kind != ir::TypeKind::Matrix && info.kind != ir::TypeKind::Array) return make_row(result, operands);
  if (info.kind == ir::TypeKind::Array) lowering_.spend(info.count, builder_.location);
  SmallVector<Value, 4> rows;
  for (uint32_t i = 0; i < info.count; ++i) {
    SmallVector<Value, 4> row_operands;
    for (const Value operand : operands) row_operands.push_back(builder_.extract(operand, i));
    rows.push_back(make_row(info.element, std::span<const Value>(row_operands)));
  }
  return builder_.construct(result, rows);
}

template <typename IfTrue, typename IfFalse>
Value FunctionLowering::choose(Value condition, ir::Type type, IfTrue&& if_true, IfFalse&& if_false) {
  if (condition.is_constant()) return constants_[condition].bits ? if_true() : if_false();
  const Value result = type ? builder_.variable(type) : Value{};
  const auto keep = [&](Value value) {
    if (result) builder_.store(result, value);
  };
  const Value branch = builder_.begin_if(condition);
  keep(if_true());
  builder_.begin_else(branch);
  keep(if_false());
  builder_.end(branch);
  if (result) builder_.flags = builder_.body[result].flags;
  return result ? builder_.load(result) : result;
}

Value FunctionLowering::value_of(const Expression& expression) {
  if (!expression.type->is(TypeKind::Object) || !is_seen_as_coherent(expression)) return compute(expression);
  return builder_.unary(Op::Coherent, compute(expression));
}

Value FunctionLowering::compute(const Expression& expression) {
  // The limit is twice the checker's, because implicit conversions add levels that it did not count.
  const Override depth(depth_, depth_ + 1);
  if (depth_ > 2 * kMaxNesting)
    module_.compilation.diagnostics.fatal(expression.location, msg::nested_too_deep(kMaxNesting));
  lowering_.spend(1, expression.location);
  switch (expression.kind) {
    case ExpressionKind::Constant: return expression.constant;
    case ExpressionKind::Error:
    case ExpressionKind::String:
    case ExpressionKind::Heap: return {};
    case ExpressionKind::NewQuery: return constants_.undefined(lowering_.lower(expression.type));
    case ExpressionKind::HeapElement: {
      const Value index = value_of(*expression.operands[0]);
      if (!expression.type->is_resource()) return {};
      mark(expression);
      return builder_.load(
          builder_.access(lowering_.heap_global(expression.heap, expression.type, expression.location), index));
    }
    case ExpressionKind::Convert: {
      const Expression& operand = *expression.operands[0];
      const Value value = value_of(operand);
      mark(expression);
      return convert(value, operand.type, expression.type);
    }
    case ExpressionKind::Gather: return lower_gather(expression);
    case ExpressionKind::Unary: return lower_unary(expression);
    case ExpressionKind::Binary: return lower_binary(expression);
    case ExpressionKind::ShortCircuit: return lower_short_circuit(expression);
    case ExpressionKind::Conditional: return lower_conditional(expression);
    case ExpressionKind::Select: return lower_select(expression);
    case ExpressionKind::Sequence: value_of(*expression.operands[0]); return value_of(*expression.operands[1]);
    case ExpressionKind::Assign:
    case ExpressionKind::Update:
    case ExpressionKind::PostUpdate: {
      Place target;
      return lower_assignment(expression, target);
    }
    case ExpressionKind::Call: return lower_call(expression);
    case ExpressionKind::Intrinsic: return lower_intrinsic(expression);
    default: break;
  }
  const Place place = place_of(expression);
  mark(expression);
  return load(place);
}

Value FunctionLowering::lower_gather(const Expression& expression) {
  SmallVector<TypedValue> pieces;
  for (const Expression* operand : expression.operands) pieces.push_back({value_of(*operand), operand->type});
  mark(expression);
  return with_precise_fields(gather_values(lowering_, builder_, pieces, expression.type), expression.type);
}

Value FunctionLowering::lower_unary(const Expression& expression) {
  const Value operand = value_of(*expression.operands[0]);
  if (expression.op == Operator::Plus) return operand;
  mark(expression);
  return by_row(builder_.type_of(operand), {&operand, 1}, [&](ir::Type type, std::span<const Value> row) {
    return builder_.emit(op_for(expression.op), type, row);
  });
}

Value FunctionLowering::apply(Operator op, ir::Type result, Value left, Value right) {
  const Value operands[] = {left, right};
  return by_row(result, operands, [&](ir::Type type, std::span<const Value> row) {
    if (op == Operator::Divide) return emit_as_in_model(builder_, Op::Divide, type, row);
    Value second = row[1];
    // HLSL takes a shift's count modulo the width. SPIR-V leaves a larger count undefined.
    if (op == Operator::ShiftLeft || op == Operator::ShiftRight) {
      second = builder_.binary(Op::And, second, constants_.number(type, ir::bit_width(module_.types[type].scalar) - 1));
    }
    return builder_.emit(op_for(op), type, {row[0], second});
  });
}

// In `scalar * vector` the vector comes first, as in DXC, so drivers that keep the order need no more registers for it.
static bool computes_right_first(const Expression& binary) {
  const Expression& left = *binary.operands[0];
  return binary.op == Operator::Multiply && !binary.has_effects && left.kind == ExpressionKind::Convert &&
         left.type->is(TypeKind::Vector) && left.operands[0]->type->is(TypeKind::Scalar);
}

Value FunctionLowering::lower_binary(const Expression& expression) {
  SmallVector<const Expression*> chain;
  const Expression* leftmost = &expression;
  for (; leftmost->kind == ExpressionKind::Binary; leftmost = leftmost->operands[0]) chain.push_back(leftmost);
  Value early_right = computes_right_first(*chain.back()) ? value_of(*chain.back()->operands[1]) : Value{};
  Value result = value_of(*leftmost);
  for (; !chain.empty(); chain.pop_back()) {
    const Expression& link = *chain.back();
    const Value right = early_right ? std::exchange(early_right, {}) : value_of(*link.operands[1]);
    mark(link);
    result = apply(link.op, lowering_.lower(link.type), result, right);
  }
  return result;
}

Value FunctionLowering::lower_short_circuit(const Expression& expression) {
  const Value left = value_of(*expression.operands[0]);
  const auto right = [&] { return value_of(*expression.operands[1]); };
  const bool is_or = expression.op == Operator::LogicalOr;
  const auto decided = [&] { return constants_.boolean(is_or); };
  if (is_trivial(*expression.operands[1])) return builder_.binary(op_for(expression.op), left, right());
  mark(expression);
  return is_or ? choose(left, ir::kBool, decided, right) : choose(left, ir::kBool, right, decided);
}

Value FunctionLowering::lower_conditional(const Expression& expression) {
  const auto operands = expression.operands;
  if (is_trivial(*operands[1]) && is_trivial(*operands[2])) return lower_select(expression);
  const Value condition = value_of(*operands[0]);
  mark(expression);
  return choose(
      condition, lowering_.lower(expression.type), [&] { return value_of(*operands[1]); },
      [&] { return value_of(*operands[2]); });
}

Value FunctionLowering::lower_select(const Expression& expression) {
  const Value operands[] = {value_of(*expression.operands[0]), value_of(*expression.operands[1]),
                            value_of(*expression.operands[2])};
  const ir::Type type = lowering_.lower(expression.type);
  mark(expression);
  const bool is_one_condition = builder_.type_of(operands[0]) == ir::kBool;
  if (is_one_condition &&
      (operands[0].is_constant() || (!expression.type->is_numeric() && !expression.type->is(TypeKind::Enum)))) {
    return choose(
        operands[0], type, [&] { return operands[1]; }, [&] { return operands[2]; });
  }
  return by_row(type, operands, [&](ir::Type row_type, std::span<const Value> row) {
    return builder_.emit(Op::Select, row_type, row);
  });
}

Value FunctionLowering::lower_assignment(const Expression& expression, Place& place) {
  const Expression& target = *expression.operands[0];
  const Expression& source = *expression.operands[1];
  Value value = value_of(source);
  place = place_of(target);
  mark(expression);
  Value old;
  if (expression.kind != ExpressionKind::Assign) {
    old = load(place);
    set_precision(source.type);
    const Value computed =
        apply(expression.op, lowering_.lower(source.type), convert(old, target.type, source.type), value);
    set_precision(target.type);
    value = convert(computed, source.type, target.type);
  }
  store(place, with_precise_fields(value, target.type));
  if (expression.kind == ExpressionKind::PostUpdate) return old;
  const bool is_bit_field = target.kind == ExpressionKind::Field && target.variable->bit_width;
  return is_bit_field ? load(place) : value;
}

}  // namespace hlslc::frontend
