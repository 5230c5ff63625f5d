#include "frontend/intrinsics/fxc_arithmetic.h"

#include <bit>
#include <limits>

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

// Direct3D 9 has no infinities or NaNs: an instruction that would make one gives this instead.
constexpr double kLargest = std::numeric_limits<float>::max();

// FXC turns a small whole power into products, so the base may be negative.
Value multiply_out(ir::Builder& builder, Value base, Value exponent) {
  const uint32_t highest = builder.module.model_rules.highest_multiplied_power;
  uint32_t power = 1;
  while (power <= highest && exponent != builder.module.constants.number(builder.type_of(exponent), power)) ++power;
  if (power > highest) return {};
  Value product = base;
  for (uint32_t bit = std::bit_floor(power) >> 1; bit; bit >>= 1) {
    product = builder.binary(Op::Multiply, product, product);
    if (power & bit) product = builder.binary(Op::Multiply, product, base);
  }
  return product;
}

// None if the op is the same as in Vulkan.
Value emit_direct3d9(ir::Builder& builder, Op op, std::span<const Value> operands) {
  const Value x = operands[0];
  const auto like = [&](Value other, double number) {
    return builder.module.constants.number(builder.type_of(other), number);
  };
  const auto unless_zero = [&](Value tested, Value usual, Value at_zero) {
    const Value is_zero = builder.compare(Op::Equal, tested, like(tested, 0));
    return is_zero == like(is_zero, 0) ? usual : builder.select(is_zero, at_zero, usual);
  };
  const auto of_magnitude = [&] { return builder.unary(op, builder.unary(Op::Abs, x)); };
  switch (op) {
    case Op::Sqrt: return of_magnitude();
    case Op::InverseSqrt: return unless_zero(x, of_magnitude(), like(x, kLargest));
    case Op::Log:
    case Op::Log2: return unless_zero(x, of_magnitude(), like(x, -kLargest));
    case Op::Pow:
      return unless_zero(operands[1], builder.binary(op, builder.unary(Op::Abs, x), operands[1]), like(x, 1));
    case Op::Divide: {
      const Value quotient = builder.binary(op, x, operands[1]);
      return unless_zero(operands[1], quotient,
                         builder.binary(Op::Multiply, builder.unary(Op::Sign, x), like(x, kLargest)));
    }
    case Op::Normalize: {
      if (builder.info_of(x).count == 1) return builder.unary(Op::Sign, x);
      const Value square = builder.emit(Op::Dot, builder.info_of(x).element, {x, x});
      return builder.binary(Op::Scale, x, unless_zero(square, builder.unary(Op::InverseSqrt, square), square));
    }
    // FXC builds these from a square root, so an argument that rounding has taken past 1 still gives a number.
    case Op::Asin:
    case Op::Acos: return builder.unary(op, builder.emit(Op::Clamp, builder.type_of(x), {x, like(x, -1), like(x, 1)}));
    // There is no instruction that rounds to even.
    case Op::Round: return builder.unary(Op::Floor, builder.binary(Op::Add, x, like(x, 0.5)));
    default: return {};
  }
}

}  // namespace

Value emit_as_in_model(ir::Builder& builder, Op op, ir::Type type, std::span<const Value> operands,
                       uint32_t immediate) {
  const ModelRules& rules = builder.module.model_rules;
  Value result;
  if (op == Op::Pow && rules.highest_multiplied_power && operands[1].is_constant())
    result = multiply_out(builder, operands[0], operands[1]);
  if (!result && rules.has_direct3d9_arithmetic && !operands.empty() &&
      builder.module.types[type].scalar == ir::Scalar::F32)
    result = emit_direct3d9(builder, op, operands);
  return result ? result : builder.emit(op, type, operands, immediate);
}

}  // namespace hlslc::frontend
