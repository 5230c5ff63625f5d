#pragma once

#include <string>
#include <vector>

#include "tests/random/bits.h"

namespace hlslc::testing::random {

// One scalar, extended by its sign if it has one. A float is held as its integer, and a buffer as its address.
using Word = uint64_t;
using Words = std::vector<Word>;

// Every program has the first four.
enum class Scalar : uint8_t { Uint, Int, Float, Bool, Uint16, Int16, Half, Uint64, Int64, Double };

struct ScalarTraits {
  std::string_view name;
  uint32_t bits;  // in a buffer
  bool is_signed;
  bool is_float;
};

inline constexpr ScalarTraits kScalars[] = {{"uint", 32, false, false},     {"int", 32, true, false},
                                            {"float", 32, true, true},      {"bool", 32, false, false},
                                            {"uint16_t", 16, false, false}, {"int16_t", 16, true, false},
                                            {"half", 16, true, true},       {"uint64_t", 64, false, false},
                                            {"int64_t", 64, true, false},   {"double", 64, true, true}};

inline const ScalarTraits& traits(Scalar scalar) { return kScalars[static_cast<size_t>(scalar)]; }
inline bool is_integer(Scalar scalar) { return scalar != Scalar::Bool && !traits(scalar).is_float; }
inline int64_t to_signed(Word word) { return static_cast<int64_t>(word); }

inline Word wrap(Scalar scalar, Word word) {
  const ScalarTraits& type = traits(scalar);
  return type.is_signed ? static_cast<Word>(sign_extend(word, type.bits)) : zero_extend(word, type.bits);
}

inline bool is_less(Scalar scalar, Word a, Word b) {
  return traits(scalar).is_signed ? to_signed(a) < to_signed(b) : a < b;
}

enum class Kind : uint8_t { Number, Matrix, Array, Struct, Buffer };
enum class MatrixOrder : uint8_t { Default, Rows, Columns };

struct Type {
  Kind kind;
  Scalar scalar;  // of a number or matrix
  std::string name;
  uint32_t size;                     // in scalars
  std::vector<const Type*> members;  // rows, elements or fields
  std::vector<MatrixOrder> orders;   // by field
  bool has_buffer = false;

  bool is_vector() const { return kind == Kind::Number && size > 1; }
  bool is_scalar() const { return kind == Kind::Number && size == 1; }
};

}  // namespace hlslc::testing::random
