#include "ir/constant.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

constexpr uint64_t kHalfSign = 0x8000;
constexpr uint64_t kHalfInfinity = 0x7C00;
constexpr uint64_t kHalfNan = 0x7E00;

double half_to_double(uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double magnitude = exponent ? std::ldexp(1024 + fraction, exponent - 25) : std::ldexp(fraction, -24);
  if (exponent == 31) {
    magnitude = fraction == 0 ? std::numeric_limits<double>::infinity() : std::numeric_limits<double>::quiet_NaN();
  }
  return bits & kHalfSign ? -magnitude : magnitude;
}

uint64_t double_to_half(double number) {
  const uint64_t sign = std::signbit(number) ? kHalfSign : 0;
  const double magnitude = std::fabs(number);
  if (std::isnan(number)) return sign | kHalfNan;
  if (magnitude >= 65520) return sign | kHalfInfinity;
  const int exponent = magnitude == 0 ? -14 : std::max(std::ilogb(magnitude), -14);
  // The implicit bit, and a carry out of the rounded fraction, both add into the exponent field.
  const auto significand = static_cast<uint64_t>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
  return sign | ((static_cast<uint64_t>(exponent + 14) << 10) + significand);
}

}  // namespace

double float_from_bits(Scalar scalar, uint64_t bits) {
  if (scalar == Scalar::F16) return half_to_double(bits);
  return scalar == Scalar::F32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
}

uint64_t bits_from_float(Scalar scalar, double number) {
  if (scalar == Scalar::F16) return double_to_half(number);
  return scalar == Scalar::F32 ? std::bit_cast<uint32_t>(static_cast<float>(number)) : std::bit_cast<uint64_t>(number);
}

int64_t integer_from_bits(Scalar scalar, uint64_t bits) {
  const uint32_t unused = is_signed(scalar) ? 64 - bit_width(scalar) : 0;
  return static_cast<int64_t>(bits << unused) >> unused;
}

Value ConstantTable::intern(ConstantKind kind, Type type, uint64_t bits, std::span<const Value> members) {
  uint64_t hash = hash_combine(uint64_t{type.index} << 8 | static_cast<uint64_t>(kind), 0);
  hash = hash_combine(hash, bits ^ bits >> 32);
  for (const Value member : members) hash = hash_combine(hash, member.bits());
  const uint32_t found = index_.find(hash, [&](uint32_t id) {
    const Constant& known = constants_[id - 1];
    return known.kind == kind && known.type == type && known.bits == bits &&
           std::equal(known.members.begin(), known.members.end(), members.begin(), members.end());
  });
  if (found) return Value::constant(found - 1);
  constants_.emplace_back() = {kind, type, bits, members.empty() ? members : member_storage_.copy(members)};
  index_.insert(hash, static_cast<uint32_t>(constants_.size()));
  return Value::constant(static_cast<uint32_t>(constants_.size() - 1));
}

Value ConstantTable::scalar(Scalar scalar, uint64_t bits) {
  bits = scalar == Scalar::Bool ? uint64_t{bits != 0} : bits & ~uint64_t{0} >> (64 - bit_width(scalar));
  return intern(ConstantKind::Scalar, numeric_type(scalar), bits);
}

Value ConstantTable::number(Type type, double value) {
  const Scalar kind = types_[type].scalar;
  const uint64_t bits = is_float(kind) ? bits_from_float(kind, value) : static_cast<int64_t>(value);
  return splat(type, scalar(kind, bits));
}

Value ConstantTable::splat(Type type, Value component) {
  const TypeInfo info = types_[type];
  if (info.kind == TypeKind::Scalar) return component;
  SmallVector<Value> members;
  members.resize(info.count, splat(info.element, component));
  return composite(type, members);
}

Value ConstantTable::composite(Type type, std::span<const Value> members) {
  return intern(ConstantKind::Composite, type, 0, members);
}

Value ConstantTable::zero(Type type) {
  const TypeKind kind = types_[type].kind;
  if (kind == TypeKind::Scalar || kind == TypeKind::Vector || kind == TypeKind::Matrix) return number(type, 0);
  if (kind == TypeKind::Resource || kind == TypeKind::RayQuery) return undefined(type);
  return intern(ConstantKind::Zero, type);
}

Value ConstantTable::undefined(Type type) { return intern(ConstantKind::Undefined, type); }

Value ConstantTable::fully_defined(Value constant) {
  const Constant whole = (*this)[constant];
  if (whole.kind != ConstantKind::Composite) return whole.kind == ConstantKind::Undefined ? zero(whole.type) : constant;
  SmallVector<Value> members;
  for (const Value member : whole.members) members.push_back(fully_defined(member));
  return composite(whole.type, members);
}

Value ConstantTable::member(Value composite, uint32_t index) {
  const Constant constant = (*this)[composite];
  if (constant.kind == ConstantKind::Composite) return constant.members[index];
  const Type type = types_.member(constant.type, index);
  return constant.kind == ConstantKind::Zero ? zero(type) : undefined(type);
}

}  // namespace hlslc::ir
