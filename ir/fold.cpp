#include "ir/fold.h"

#include <array>
#include <cmath>

#include "ir/fold_scalar.h"
#include "ir/portable_math.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

using Lanes = std::array<double, 4>;
using Rows = std::array<Lanes, 4>;

// Laplace expansion of the minor that omits the first `row` rows and the columns in the mask `used_columns`.
double determinant(const Rows& rows, uint32_t size, uint32_t row = 0, uint32_t used_columns = 0) {
  if (row == size || row == rows.size()) return 1;
  double sum = 0;
  double sign = 1;
  for (uint32_t column = 0; column < size; ++column) {
    if (used_columns >> column & 1) continue;
    sum += sign * rows[row][column] * determinant(rows, size, row + 1, used_columns | 1U << column);
    sign = -sign;
  }
  return sum;
}

double dot(const Lanes& a, const Lanes& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]; }

Lanes add_scaled(double a_factor, const Lanes& a, double b_factor, const Lanes& b) {
  Lanes sum;
  for (size_t i = 0; i < sum.size(); ++i) sum[i] = a_factor * a[i] + b_factor * b[i];
  return sum;
}

Rows transposed(const Rows& rows) {
  Rows result;
  for (size_t i = 0; i < rows.size(); ++i) {
    for (size_t j = 0; j < rows.size(); ++j) result[i][j] = rows[j][i];
  }
  return result;
}

// Composite ops keep undefined members. Arithmetic reads them as zero instead of giving undefined, which would be wrong
// for `undefined & 0`.
class Folder {
 public:
  Folder(Module& module, Type type, std::span<const Value> operands)
      : types_(module.types), constants_(module.constants), type_(type), result_(types_[type]), operands_(operands) {}

  Value fold(Op op, uint32_t immediate) {
    switch (op) {
      case Op::Precise:
      case Op::NonUniform: return operands_[0];
      case Op::Construct: return construct();
      case Op::Extract: return extract(immediate);
      case Op::Insert: return insert(immediate);
      case Op::ExtractDynamic: return extract(bits(operands_[1]));
      case Op::InsertDynamic: return insert(bits(operands_[2]));
      case Op::Shuffle: return shuffle(immediate);
      case Op::Select: return select();
      case Op::Any:
      case Op::All: return reduce(op == Op::All);
      case Op::Bitcast: return bitcast();
      case Op::ExtractBits:
      case Op::InsertBits: return lanewise(op);
      case Op::Modf:
      case Op::Frexp: return split(op);
      case Op::PackHalf2: return pack_halves();
      case Op::UnpackHalf2: return unpack_halves();
      case Op::Scale: return scale(operands_[0]);
      case Op::Transpose: return transpose();
      case Op::MatrixMultiply: return matrix_multiply();
      default: return has_trait(op, trait::PerLane) ? lanewise(op) : geometric(op);
    }
  }

 private:
  TypeInfo info_of(Value value) const { return types_[constants_[value].type]; }
  // A scalar is broadcast to every lane.
  Value lane(Value value, uint32_t index) {
    return info_of(value).kind == TypeKind::Scalar ? value : constants_.member(value, index);
  }
  uint64_t bits(Value value, uint32_t index = 0) { return constants_[lane(value, index)].bits; }

  template <typename MakeMember>
  Value build(Type type, MakeMember&& make_member) {
    const TypeInfo info = types_[type];
    if (info.kind == TypeKind::Scalar) return make_member(0);
    SmallVector<Value, 16> members;
    for (uint32_t i = 0; i < info.count; ++i) {
      members.push_back(make_member(i));
      if (!members.back()) return {};
    }
    return constants_.composite(type, members);
  }

  Lanes numbers(Value vector) {
    const TypeInfo info = info_of(vector);
    Lanes result{};
    for (uint32_t i = 0; i < info.count; ++i) result[i] = float_from_bits(info.scalar, bits(vector, i));
    return result;
  }
  Rows rows(Value matrix) {
    if (info_of(matrix).kind != TypeKind::Matrix) return {numbers(matrix)};
    Rows result{};
    for (uint32_t i = 0; i < info_of(matrix).count; ++i) result[i] = numbers(constants_.member(matrix, i));
    return result;
  }
  Value from_numbers(Type type, const Lanes& lanes) {
    const Scalar scalar = types_[type].scalar;
    return build(type, [&](uint32_t i) { return constants_.scalar(scalar, bits_from_result(scalar, lanes[i])); });
  }

  Value construct() {
    if (result_.kind == TypeKind::Scalar) return operands_[0];
    if (result_.kind != TypeKind::Vector) return constants_.composite(type_, operands_);
    SmallVector<Value, 4> lanes;
    for (const Value operand : operands_) {
      for (uint32_t i = 0; i < info_of(operand).count; ++i) lanes.push_back(lane(operand, i));
    }
    return constants_.composite(type_, lanes);
  }

  Value extract(uint64_t index) {
    if (index >= info_of(operands_[0]).count) return constants_.undefined(type_);
    return constants_.member(operands_[0], static_cast<uint32_t>(index));
  }

  Value insert(uint64_t index) {
    // Each insert interns a whole new constant, so filling a large array this way would take quadratic memory.
    constexpr uint32_t kMostMembers = 1024;
    if (result_.count > kMostMembers) return {};
    return build(type_, [&](uint32_t i) { return i == index ? operands_[1] : constants_.member(operands_[0], i); });
  }

  Value shuffle(uint32_t picks) {
    const uint32_t first_count = info_of(operands_[0]).count;
    return build(type_, [&](uint32_t i) {
      const uint32_t pick = picks >> (8 * i) & 0xFF;
      return pick < first_count ? lane(operands_[0], pick) : lane(operands_[1], pick - first_count);
    });
  }

  Value select() {
    if (info_of(operands_[0]).count == 1) return operands_[bits(operands_[0]) ? 1 : 2];
    return build(type_, [&](uint32_t i) { return lane(operands_[bits(operands_[0], i) ? 1 : 2], i); });
  }

  Value reduce(bool all) {
    for (uint32_t i = 0; i < info_of(operands_[0]).count; ++i) {
      if ((bits(operands_[0], i) != 0) != all) return constants_.boolean(!all);
    }
    return constants_.boolean(all);
  }

  Value bitcast() {
    constexpr uint32_t kPieceWidth = 16;
    const TypeInfo from = info_of(operands_[0]);
    const auto is_number = [](TypeKind kind) { return kind == TypeKind::Scalar || kind == TypeKind::Vector; };
    if (!is_number(from.kind) || !is_number(result_.kind)) return {};
    std::array<uint16_t, 16> pieces{};
    size_t next = 0;
    for (uint32_t i = 0; i < from.count; ++i) {
      for (uint32_t shift = 0; shift < bit_width(from.scalar); shift += kPieceWidth) {
        pieces[next++] = static_cast<uint16_t>(bits(operands_[0], i) >> shift);
      }
    }
    next = 0;
    return build(type_, [&](uint32_t) {
      uint64_t joined = 0;
      for (uint32_t shift = 0; shift < bit_width(result_.scalar); shift += kPieceWidth) {
        joined |= uint64_t{pieces[next++]} << shift;
      }
      return constants_.scalar(result_.scalar, joined);
    });
  }

  Value lanewise(Op op) {
    const Scalar from = info_of(operands_[0]).scalar;
    return build(type_, [&](uint32_t index) {
      ScalarOperands scalars{};
      for (size_t i = 0; i < operands_.size(); ++i) scalars[i] = bits(operands_[i], index);
      const std::optional<uint64_t> folded = fold_scalar(op, from, result_.scalar, scalars);
      return folded ? constants_.scalar(result_.scalar, *folded) : Value{};
    });
  }

  Value split(Op op) {
    Lanes first = numbers(operands_[0]);
    Lanes second{};
    for (size_t i = 0; i < first.size(); ++i) {
      if (!std::isfinite(first[i])) return {};
      int exponent = 0;
      first[i] = op == Op::Modf ? std::modf(first[i], &second[i]) : std::frexp(first[i], &exponent);
      if (op == Op::Frexp) second[i] = exponent;
    }
    return build(type_, [&](uint32_t half) {
      const Type type = types_.member(type_, half);
      const Type scalar = numeric_type(types_[type].scalar);
      return build(type, [&](uint32_t i) { return constants_.number(scalar, half ? second[i] : first[i]); });
    });
  }

  Value pack_halves() {
    const Lanes pair = numbers(operands_[0]);
    return constants_.scalar(result_.scalar,
                             bits_from_float(Scalar::F16, pair[0]) | bits_from_float(Scalar::F16, pair[1]) << 16);
  }

  Value unpack_halves() {
    const uint64_t pair = bits(operands_[0]);
    return from_numbers(type_, {float_from_bits(Scalar::F16, pair & 0xFFFF), float_from_bits(Scalar::F16, pair >> 16)});
  }

  Value scale(Value value) {
    const TypeInfo info = info_of(value);
    if (info.kind == TypeKind::Scalar) {
      const ScalarOperands pair{bits(value), bits(operands_[1])};
      return constants_.scalar(info.scalar, fold_scalar(Op::Multiply, info.scalar, info.scalar, pair).value_or(0));
    }
    return build(constants_[value].type, [&](uint32_t i) { return scale(constants_.member(value, i)); });
  }

  Value transpose() {
    return build(type_, [&](uint32_t row) {
      return build(result_.element,
                   [&](uint32_t column) { return lane(constants_.member(operands_[0], column), row); });
    });
  }

  Value matrix_multiply() {
    if (!is_float(result_.scalar)) return {};
    const bool by_column_vector = info_of(operands_[1]).kind != TypeKind::Matrix;
    const Rows left = rows(operands_[0]);
    const Rows columns = by_column_vector ? rows(operands_[1]) : transposed(rows(operands_[1]));
    Rows product;
    for (size_t i = 0; i < product.size(); ++i) {
      for (size_t j = 0; j < product.size(); ++j) product[i][j] = dot(left[i], columns[j]);
    }
    if (by_column_vector) product = transposed(product);
    if (result_.kind != TypeKind::Matrix) return from_numbers(type_, product[0]);
    return build(type_, [&](uint32_t row) { return from_numbers(result_.element, product[row]); });
  }

  Value geometric(Op op) {
    if (!has_trait(op, trait::Inexact) || !is_float(result_.scalar)) return {};
    if (op == Op::Determinant) {
      return from_numbers(type_, {determinant(rows(operands_[0]), info_of(operands_[0]).count)});
    }
    std::array<Lanes, 3> vectors{};
    for (size_t i = 0; i < operands_.size(); ++i) vectors[i] = numbers(operands_[i]);
    const std::optional<Lanes> folded = geometric_result(op, vectors[0], vectors[1], vectors[2]);
    return folded ? from_numbers(type_, *folded) : Value{};
  }

  static std::optional<Lanes> geometric_result(Op op, Lanes a, const Lanes& b, const Lanes& c) {
    switch (op) {
      case Op::Dot: return Lanes{dot(a, b)};
      case Op::Distance: a = add_scaled(1, a, -1, b); [[fallthrough]];
      case Op::Length: return Lanes{portable::sqrt(dot(a, a))};
      case Op::Cross: return Lanes{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
      case Op::Normalize:
        return dot(a, a) > 0 ? add_scaled(1 / portable::sqrt(dot(a, a)), a, 0, {}) : std::optional<Lanes>{};
      case Op::FaceForward: return add_scaled(dot(c, b) < 0 ? 1 : -1, a, 0, {});
      case Op::Reflect: return add_scaled(1, a, -2 * dot(b, a), b);
      case Op::Refract: {
        const double ratio = c[0];
        const double square = 1 - ratio * ratio * (1 - dot(b, a) * dot(b, a));
        return square < 0 ? Lanes{} : add_scaled(ratio, a, -(ratio * dot(b, a) + portable::sqrt(square)), b);
      }
      default: return std::nullopt;
    }
  }

  const TypeTable& types_;
  ConstantTable& constants_;
  const Type type_;
  const TypeInfo result_;
  const std::span<const Value> operands_;
};

}  // namespace

Value fold_constants(Module& module, Op op, Type type, std::span<const Value> operands, uint32_t immediate) {
  if (operands.empty() && op != Op::Construct) return {};
  return Folder(module, type, operands).fold(op, immediate);
}

}  // namespace hlslc::ir
