#include "ir/fold_scalar.h"

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

#include "ir/constant.h"
#include "ir/portable_math.h"

namespace hlslc::ir {
namespace {

constexpr uint64_t kAllBits = ~uint64_t{0};

uint64_t low_bits(uint64_t count) { return count >= 64 ? kAllBits : (uint64_t{1} << count) - 1; }

template <typename Number>
std::optional<uint64_t> compare(Op op, Number a, Number b) {
  switch (op) {
    case Op::Equal: return a == b;
    case Op::NotEqual: return a != b;
    case Op::Less: return a < b;
    case Op::LessEqual: return a <= b;
    case Op::Greater: return a > b;
    case Op::GreaterEqual: return a >= b;
    default: return std::nullopt;
  }
}

// Saturates, and takes a NaN to zero, as Direct3D does.
uint64_t float_to_integer(double number, Scalar result) {
  if (std::isnan(number)) return 0;
  const uint32_t magnitude_bits = bit_width(result) - is_signed(result);
  const double limit = std::ldexp(1.0, static_cast<int>(magnitude_bits));
  if (number >= limit) return low_bits(magnitude_bits);
  if (!is_signed(result)) return number <= 0 ? 0 : static_cast<uint64_t>(number);
  return number <= -limit ? ~low_bits(magnitude_bits) : static_cast<uint64_t>(static_cast<int64_t>(number));
}

// Going through a double would round a 64-bit integer twice.
template <typename Integer>
uint64_t integer_to_float(Integer number, Scalar result) {
  return bits_from_float(result, result == Scalar::F32 ? static_cast<float>(number) : static_cast<double>(number));
}

uint64_t convert(uint64_t bits, Scalar operand, Scalar result) {
  if (is_float(operand)) {
    const double number = float_from_bits(operand, bits);
    return is_float(result) ? bits_from_float(result, number) : float_to_integer(number, result);
  }
  const int64_t number = integer_from_bits(operand, bits);
  if (!is_float(result)) return static_cast<uint64_t>(number);
  return is_signed(operand) ? integer_to_float(number, result) : integer_to_float(bits, result);
}

double saturate(double a) { return a > 0 ? portable::fmin(a, 1) : 0; }

// Uses Vulkan's formula, a - b * trunc(a / b). Unlike fmod, it gives zero when the quotient rounds up to a whole
// number.
float device_remainder(float a, float b) {
  const float remainder = b == 0 ? NAN : a - b * std::trunc(a / b);
  return std::isfinite(remainder) ? remainder : std::fmod(a, b);
}

// Computes in double. That has enough extra bits that rounding again to half or float does not change the result.
std::optional<double> float_arithmetic(Op op, double a, double b, double c) {
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Divide: return b == 0 ? a * std::copysign(HUGE_VAL, b) : a / b;
    case Op::Remainder: return std::fmod(a, b);
    case Op::Sign: return (a > 0) - (a < 0);
    case Op::Min: return portable::fmin(a, b);
    case Op::Max: return portable::fmax(a, b);
    case Op::Clamp: return portable::fmin(portable::fmax(a, b), c);
    case Op::Saturate: return saturate(a);
    case Op::Round: return std::nearbyint(a);
    case Op::Truncate: return std::trunc(a);
    case Op::Floor: return std::floor(a);
    case Op::Ceil: return std::ceil(a);
    case Op::Fraction: return a - std::floor(a);
    case Op::Radians: return a * (std::numbers::pi / 180);
    case Op::Degrees: return a * (180 / std::numbers::pi);
    case Op::Sin: return portable::sin(a);
    case Op::Cos: return portable::cos(a);
    case Op::Tan: return portable::tan(a);
    case Op::Asin: return portable::asin(a);
    case Op::Acos: return portable::acos(a);
    case Op::Atan: return portable::atan(a);
    case Op::Sinh: return portable::sinh(a);
    case Op::Cosh: return portable::cosh(a);
    case Op::Tanh: return portable::tanh(a);
    case Op::Atan2: return portable::atan2(a, b);
    case Op::Pow: return portable::pow(a, b);
    case Op::Exp: return portable::exp(a);
    case Op::Log: return portable::log(a);
    case Op::Exp2: return portable::exp2(a);
    case Op::Log2: return portable::log2(a);
    case Op::Sqrt: return portable::sqrt(a);
    case Op::InverseSqrt: return float_arithmetic(Op::Divide, 1, portable::sqrt(a), 0);
    case Op::Lerp: return a * (1 - c) + b * c;
    case Op::Step: return b < a ? 0 : 1;
    case Op::SmoothStep: {
      const double t = saturate(float_arithmetic(Op::Divide, c - a, b - a, 0).value_or(0));
      return t * t * (3 - 2 * t);
    }
    case Op::Fma: return portable::fma(a, b, c);
    default: return std::nullopt;
  }
}

std::optional<uint64_t> fold_float(Op op, Scalar scalar, const ScalarOperands& bits) {
  const uint64_t sign_bit = uint64_t{1} << (bit_width(scalar) - 1);
  const double a = float_from_bits(scalar, bits[0]);
  const double b = float_from_bits(scalar, bits[1]);
  switch (op) {
    case Op::Negate: return bits[0] ^ sign_bit;
    case Op::Abs: return bits[0] & ~sign_bit;
    case Op::IsNan: return std::isnan(a);
    case Op::IsInfinite: return std::isinf(a);
    default: break;
  }
  const std::optional<double> number = op == Op::Remainder && scalar == Scalar::F32
                                           ? device_remainder(static_cast<float>(a), static_cast<float>(b))
                                           : float_arithmetic(op, a, b, float_from_bits(scalar, bits[2]));
  if (!number) return compare(op, a, b);
  return bits_from_result(scalar, *number);
}

uint64_t reverse_bits(uint64_t bits, uint32_t width) {
  uint64_t reversed = 0;
  for (uint32_t i = 0; i < width; ++i) reversed |= (bits >> i & 1) << (width - 1 - i);
  return reversed;
}

std::optional<uint64_t> fold_bit_field(Op op, Scalar scalar, const ScalarOperands& bits) {
  const uint64_t offset = bits[op == Op::InsertBits ? 2 : 1];
  const uint64_t count = bits[op == Op::InsertBits ? 3 : 2];
  if (offset >= bit_width(scalar) || count > bit_width(scalar) - offset) return std::nullopt;
  const uint64_t mask = low_bits(count);
  if (op == Op::InsertBits) return (bits[0] & ~(mask << offset)) | (bits[1] & mask) << offset;
  const uint64_t field = bits[0] >> offset & mask;
  return is_signed(scalar) && count && field >> (count - 1) ? field | ~mask : field;
}

// The ops that depend on signedness, with `Integer` the 64-bit type of that signedness.
template <typename Integer>
std::optional<uint64_t> fold_ordered(Op op, uint32_t width, Integer a, Integer b, Integer c) {
  const bool is_negative = std::is_signed_v<Integer> && static_cast<int64_t>(a) < 0;
  const bool by_minus_one = std::is_signed_v<Integer> && static_cast<int64_t>(b) == -1;
  const auto bits = static_cast<uint64_t>(a);
  switch (op) {
    case Op::Divide:
      if (b == 0) return std::nullopt;
      return by_minus_one ? 0 - bits : static_cast<uint64_t>(a / b);
    case Op::Remainder:
      if (b == 0) return std::nullopt;
      return by_minus_one ? 0 : a % b;
    case Op::ShiftRight: return a >> (b & (width - 1));
    case Op::Abs: return is_negative ? 0 - bits : bits;
    case Op::Sign: return is_negative ? kAllBits : a != 0;
    case Op::Min: return b < a ? b : a;
    case Op::Max: return a < b ? b : a;
    case Op::Clamp: return c < (a < b ? b : a) ? c : (a < b ? b : a);
    case Op::HighestBit: return static_cast<uint64_t>(std::bit_width(is_negative ? ~bits : bits)) - 1;
    default: return compare(op, a, b);
  }
}

std::optional<uint64_t> fold_integer(Op op, Scalar scalar, const ScalarOperands& bits) {
  const uint32_t width = bit_width(scalar);
  const uint64_t a = bits[0];
  const uint64_t b = bits[1];
  switch (op) {
    case Op::Add: return a + b;
    case Op::Subtract: return a - b;
    case Op::Multiply: return a * b;
    case Op::Negate: return 0 - a;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Not: return scalar == Scalar::Bool ? a ^ 1 : ~a;
    case Op::ShiftLeft: return a << (b & (width - 1));
    case Op::CountBits: return std::popcount(a);
    case Op::ReverseBits: return reverse_bits(a, width);
    case Op::LowestBit: return a ? static_cast<uint64_t>(std::countr_zero(a)) : kAllBits;
    case Op::ExtractBits:
    case Op::InsertBits: return fold_bit_field(op, scalar, bits);
    default: break;
  }
  if (!is_signed(scalar)) return fold_ordered(op, width, a, b, bits[2]);
  return fold_ordered(op, width, integer_from_bits(scalar, a), integer_from_bits(scalar, b),
                      integer_from_bits(scalar, bits[2]));
}

}  // namespace

uint64_t bits_from_result(Scalar scalar, double number) {
  return bits_from_float(scalar, std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number);
}

std::optional<uint64_t> fold_scalar(Op op, Scalar operand, Scalar result, const ScalarOperands& bits) {
  if (op == Op::Convert) return convert(bits[0], operand, result);
  return is_float(operand) ? fold_float(op, operand, bits) : fold_integer(op, operand, bits);
}

}  // namespace hlslc::ir
