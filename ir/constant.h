#pragma once

#include <span>
#include <vector>

#include "ir/type.h"
#include "ir/value.h"
#include "support/arena.h"

namespace hlslc::ir {

enum class ConstantKind : uint8_t {
  Scalar,
  Composite,  // a member may be undefined
  Zero,       // of an array or struct; zero vectors and matrices are composites
  Undefined,
};

struct Constant {
  ConstantKind kind;
  Type type;
  uint64_t bits = 0;  // of a scalar, zero-extended from its width
  std::span<const Value> members;
};

// Conversions between a scalar's bit pattern and its value. `bits_from_float` rounds to nearest.
double float_from_bits(Scalar scalar, uint64_t bits);
uint64_t bits_from_float(Scalar scalar, double number);
int64_t integer_from_bits(Scalar scalar, uint64_t bits);

// Interns constants, so equal constants are equal values.
class ConstantTable {
 public:
  explicit ConstantTable(const TypeTable& types) : types_(types) {}

  // Adding a constant invalidates the reference. `members` stays valid as long as the table.
  const Constant& operator[](Value value) const { return constants_[value.index()]; }
  size_t size() const { return constants_.size(); }

  // Truncates `bits` to the scalar's width.
  Value scalar(Scalar scalar, uint64_t bits);
  Value boolean(bool value) { return scalar(Scalar::Bool, value); }
  Value int32(int32_t value) { return scalar(Scalar::I32, static_cast<uint32_t>(value)); }
  Value uint32(uint32_t value) { return scalar(Scalar::U32, value); }
  // `value` in every component of a scalar, vector or matrix type.
  Value number(Type type, double value);
  Value splat(Type type, Value component);
  Value composite(Type type, std::span<const Value> members);
  Value zero(Type type);
  Value undefined(Type type);
  Value member(Value composite, uint32_t index);
  // Replaces undefined members with zeros, for operands where SPIR-V accepts a constant but not OpUndef.
  Value fully_defined(Value constant);

 private:
  Value intern(ConstantKind kind, Type type, uint64_t bits = 0, std::span<const Value> members = {});

  const TypeTable& types_;
  Arena member_storage_;
  std::vector<Constant> constants_;
  HashIndex index_;
};

}  // namespace hlslc::ir
