#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "ir/passes/simplifier.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

using Definition = Simplifier::Definition;

// What every lane of a constant holds. `MinusOne` is also all bits set, and `true`.
enum class Number : uint8_t { Other, Zero, One, MinusOne };

// The rules for one instruction. A constant operand of a commutative op is on the right.
// Integer and bool rules always hold. A float rule that could change a bit is guarded by `is_loose_`.
class ArithmeticRules {
 public:
  ArithmeticRules(Simplifier& out, Type type, Simplifier::Operands operands)
      : out_(out),
        constants_(out.module.constants),
        type_(type),
        operands_(operands),
        a_(operands[0]),
        b_(operands.size() > 1 ? operands[1] : Value{}),
        scalar_(out.info_of(a_).scalar),
        is_loose_(!is_float(scalar_) || out.may_round()),
        left_(definition(a_)),
        right_number_(number_of(b_)) {}

  Value apply(Op op) {
    if (const Value simpler = apply_identity(op)) return simpler;
    const bool keeps_lanes = op == Op::Bitcast && out_.info_of(a_).count == out_.module.types[type_].count &&
                             out_.module.types[type_].kind <= TypeKind::Vector;
    if (!has_trait(op, trait::PerLane) && !keeps_lanes) return {};
    if (const Value chosen = fold_into_select(op)) return chosen;
    return compute_before_splat(op);
  }

 private:
  Value apply_identity(Op op) {
    switch (op) {
      case Op::Add: return is_loose_ ? add() : Value{};
      case Op::Subtract: return is_loose_ ? subtract() : Value{};
      case Op::Multiply: return multiply();
      case Op::Scale: return scale();
      case Op::Divide: return is_loose_ ? divide() : Value{};
      case Op::Remainder: return !is_float(scalar_) && right_number_ == Number::One ? zero() : Value{};
      case Op::Negate: return negate();
      case Op::And:
      case Op::Or:
      case Op::Xor: return bitwise(op);
      case Op::Not: return invert();
      case Op::ShiftLeft:
      case Op::ShiftRight: return shift(op);
      case Op::Equal:
      case Op::NotEqual:
      case Op::Less:
      case Op::LessEqual:
      case Op::Greater:
      case Op::GreaterEqual: return compare(op);
      case Op::Any:
      case Op::All: return splatted_scalar(out_, a_, true);
      case Op::Select: return select();
      case Op::Bitcast: return bitcast();
      case Op::Convert: return convert_choices();
      case Op::Abs: return left_.op == Op::Abs || left_.op == Op::Negate ? make(Op::Abs, left_.a) : Value{};
      case Op::Min:
      case Op::Max: return bound(op);
      case Op::Clamp: return clamp();
      case Op::Saturate: return left_.op == Op::Saturate ? a_ : Value{};
      case Op::Pow: return is_loose_ && right_number_ == Number::One ? a_ : Value{};
      case Op::Lerp: return is_loose_ ? lerp() : Value{};
      case Op::Fma: return is_loose_ ? fused_multiply_add() : Value{};
      case Op::Dot: return is_loose_ ? dot() : Value{};
      case Op::Transpose: return left_.op == Op::Transpose ? left_.a : Value{};
      case Op::MatrixMultiply: return is_loose_ ? matrix_multiply() : Value{};
      default: return {};
    }
  }

  // A minimum-precision op may round its operands to 16 bits. The operands' own inputs need not fit in 16 bits, so no
  // rule may look through to them.
  Definition definition(Value value) const { return out_.flags.relaxed ? Definition{} : out_.definition(value); }

  // The bits that every lane of a constant has.
  std::optional<uint64_t> uniform_bits(Value value) const {
    if (!value.is_constant()) return std::nullopt;
    const Constant& constant = constants_[value];
    if (constant.kind == ConstantKind::Scalar) return constant.bits;
    if (constant.kind != ConstantKind::Composite) return std::nullopt;
    for (const Value member : constant.members) {
      if (member != constant.members[0]) return std::nullopt;
    }
    return uniform_bits(constant.members[0]);
  }

  Number number_of(Value value) const {
    const std::optional<uint64_t> bits = uniform_bits(value);
    if (!bits) return Number::Other;
    if (*bits == 0) return Number::Zero;
    const Scalar scalar = out_.info_of(value).scalar;
    if (is_float(scalar)) {
      const double number = float_from_bits(scalar, *bits);
      return number == 0 ? Number::Zero : number == 1 ? Number::One : number == -1 ? Number::MinusOne : Number::Other;
    }
    if (scalar == Scalar::Bool || *bits == all_bits(scalar)) return Number::MinusOne;
    return *bits == 1 ? Number::One : Number::Other;
  }

  static uint64_t all_bits(Scalar scalar) { return ~uint64_t{0} >> (64 - bit_width(scalar)); }
  Value zero() { return constants_.zero(type_); }
  Value make(Op op, Value a) { return out_.make(op, type_, {a}); }
  Value make(Op op, Value a, Value b) { return out_.make(op, type_, {a, b}); }
  bool may_regroup(const Definition& inner) const { return !inner.exact || !is_float(scalar_); }
  // Whether this is `(x op constant) ... constant`.
  bool follows_constant(Op op) const {
    return left_.op == op && left_.b.is_constant() && b_.is_constant() && may_regroup(left_);
  }

  // Folds two constants for reassociation. None if a float result would overflow, or a product or quotient
  // would underflow.
  Value merged(Op op, Value first, Value second) {
    const Value result = make(op, first, second);
    if (!is_float(scalar_)) return result;
    const uint32_t count = out_.module.types[type_].count;
    const bool scales = op == Op::Multiply || op == Op::Divide;
    const double smallest = scalar_ == Scalar::F16 ? 0x1p-14 : 0x1p-126;
    for (uint32_t i = 0; i < count; ++i) {
      const Value lane = count == 1 ? result : constants_.member(result, i);
      const double magnitude = std::fabs(float_from_bits(scalar_, constants_[lane].bits));
      if (!std::isfinite(magnitude) || (scales && magnitude < smallest)) return {};
    }
    return result;
  }

  // `left + offset`, where `left` already has a constant term.
  Value add_to_constant_term(Value offset) {
    if (!may_regroup(left_) || (left_.op != Op::Add && left_.op != Op::Subtract)) return {};
    if (left_.b.is_constant()) {
      const Value sum = merged(left_.op, offset, left_.b);
      return sum ? make(Op::Add, left_.a, sum) : Value{};
    }
    const Value sum = left_.op == Op::Subtract && left_.a.is_constant() ? merged(Op::Add, left_.a, offset) : Value{};
    return sum ? make(Op::Subtract, sum, left_.b) : Value{};
  }

  Value add() {
    if (right_number_ == Number::Zero) return a_;
    const Definition right = definition(b_);
    if (right.op == Op::Negate) return make(Op::Subtract, a_, right.a);
    if (left_.op == Op::Negate) return make(Op::Subtract, b_, left_.a);
    if (!is_float(scalar_) && left_.op == Op::Subtract && left_.b == b_) return left_.a;
    if (!is_float(scalar_) && right.op == Op::Subtract && right.b == a_) return right.a;
    return b_.is_constant() ? add_to_constant_term(b_) : Value{};
  }

  Value subtract() {
    if (right_number_ == Number::Zero) return a_;
    if (number_of(a_) == Number::Zero) return make(Op::Negate, b_);
    const Definition right = definition(b_);
    if (right.op == Op::Negate) return make(Op::Add, a_, right.a);
    if (!is_float(scalar_)) {
      if (a_ == b_) return zero();
      if (left_.op == Op::Add && (left_.a == b_ || left_.b == b_)) return left_.a == b_ ? left_.b : left_.a;
    }
    if (b_.is_constant() && (left_.op == Op::Add || left_.op == Op::Subtract)) {
      return add_to_constant_term(make(Op::Negate, b_));
    }
    if (!a_.is_constant() || !may_regroup(right)) return {};
    const bool has_constant_term =
        (right.op == Op::Add && right.b.is_constant()) || (right.op == Op::Subtract && right.a.is_constant());
    const Value difference =
        has_constant_term ? merged(Op::Subtract, a_, right.op == Op::Add ? right.b : right.a) : Value{};
    if (!difference) return {};
    return right.op == Op::Add ? make(Op::Subtract, difference, right.a) : make(Op::Add, right.b, difference);
  }

  Value multiply_by_constant() {
    if (right_number_ == Number::Zero) return zero();
    if (right_number_ == Number::One) return a_;
    if (right_number_ == Number::MinusOne) return make(Op::Negate, a_);
    if (left_.op == Op::Negate) return make(Op::Multiply, left_.a, make(Op::Negate, b_));
    const Value product = follows_constant(Op::Multiply) ? merged(Op::Multiply, left_.b, b_) : Value{};
    return product ? make(Op::Multiply, left_.a, product) : Value{};
  }

  Value multiply() {
    if (const Value simpler = is_loose_ && b_.is_constant() ? multiply_by_constant() : Value{}) return simpler;
    if (!is_float(scalar_) || out_.module.types[type_].kind != TypeKind::Vector) return {};
    if (const Value scalar_product = compute_before_splat(Op::Multiply)) return scalar_product;
    if (const Value factor = b_.is_constant() ? Value{} : splatted_scalar(out_, b_, true)) {
      return make(Op::Scale, a_, factor);
    }
    const Value factor = a_.is_constant() ? Value{} : splatted_scalar(out_, a_, true);
    return factor ? make(Op::Scale, b_, factor) : Value{};
  }

  Value scale() {
    if (b_.is_constant() && out_.module.types[type_].kind == TypeKind::Vector) {
      return make(Op::Multiply, a_, constants_.splat(type_, b_));
    }
    if (!is_loose_) return {};
    if (right_number_ == Number::One) return a_;
    return right_number_ == Number::Zero || number_of(a_) == Number::Zero ? zero() : Value{};
  }

  // A constant divided by a negation, by a product with a constant, or by a constant's quotient.
  Value divide_constant() {
    const Definition right = definition(b_);
    if (right.op == Op::Negate) return make(Op::Divide, make(Op::Negate, a_), right.a);
    if (!may_regroup(right)) return {};
    if (right.op == Op::Divide && right.a.is_constant()) {
      const Value quotient = merged(Op::Divide, a_, right.a);
      return quotient ? make(Op::Multiply, right.b, quotient) : Value{};
    }
    // A reciprocal takes no multiplication of its own, so it has none to save.
    if (right.op != Op::Multiply || !right.b.is_constant() || number_of(a_) != Number::Other) return {};
    const Value quotient = merged(Op::Divide, a_, right.b);
    return quotient ? make(Op::Divide, quotient, right.a) : Value{};
  }

  Value divide() {
    if (right_number_ == Number::One) return a_;
    if (!is_float(scalar_)) return {};
    if (a_.is_constant()) return divide_constant();
    if (left_.op == Op::Negate && b_.is_constant()) return make(Op::Divide, left_.a, make(Op::Negate, b_));
    const std::optional<uint64_t> bits = uniform_bits(b_);
    if (!bits) return {};
    // Only a power of two has an exact reciprocal.
    constexpr int kLargestExponent = 14;
    int exponent = 0;
    const double divisor = float_from_bits(scalar_, *bits);
    if (std::fabs(std::frexp(divisor, &exponent)) != 0.5 || std::abs(exponent) > kLargestExponent) return {};
    return make(Op::Multiply, a_, constants_.number(type_, 1 / divisor));
  }

  // Negating a float is free on a GPU. Moving the sign into its operand would compute that twice if it has other uses.
  Value negate() {
    if (left_.op == Op::Negate) return left_.a;
    if (is_float(scalar_)) return {};
    if (left_.op == Op::Subtract) return make(Op::Subtract, left_.b, left_.a);
    if (!left_.b.is_constant()) return {};
    if (left_.op == Op::Multiply) return make(Op::Multiply, left_.a, make(Op::Negate, left_.b));
    return left_.op == Op::Add ? make(Op::Subtract, make(Op::Negate, left_.b), left_.a) : Value{};
  }

  // The bits that may be set in some lane of the left operand.
  uint64_t possible_bits() const {
    const std::optional<uint64_t> bits = uniform_bits(left_.b);
    const uint64_t all = all_bits(scalar_);
    if (!bits) return all;
    if (left_.op == Op::And) return *bits;
    if (left_.op == Op::Multiply) return *bits ? all << std::countr_zero(*bits) & all : 0;
    if (*bits >= bit_width(scalar_)) return all;
    if (left_.op == Op::ShiftLeft) return all << *bits & all;
    return left_.op == Op::ShiftRight && !is_signed(scalar_) ? all >> *bits : all;
  }

  Value bitwise(Op op) {
    if (a_ == b_) return op == Op::Xor ? zero() : a_;
    if (right_number_ == Number::Zero) return op == Op::And ? b_ : a_;
    if (right_number_ == Number::MinusOne) return op == Op::Xor ? make(Op::Not, a_) : op == Op::And ? a_ : b_;
    if (const std::optional<uint64_t> mask = uniform_bits(b_); mask && op == Op::And) {
      if ((possible_bits() & ~*mask) == 0) return a_;
      if ((possible_bits() & *mask) == 0) return zero();
    }
    return follows_constant(op) ? make(op, left_.a, make(op, left_.b, b_)) : Value{};
  }

  Value invert() {
    switch (left_.op) {
      case Op::Not: return left_.a;
      case Op::Equal: return make(Op::NotEqual, left_.a, left_.b);
      case Op::NotEqual: return make(Op::Equal, left_.a, left_.b);
      case Op::Less: return opposite_order(Op::GreaterEqual);
      case Op::LessEqual: return opposite_order(Op::Greater);
      case Op::Greater: return opposite_order(Op::LessEqual);
      case Op::GreaterEqual: return opposite_order(Op::Less);
      default: return {};
    }
  }

  // With a NaN, `a < b` and `a >= b` are both false, so a float ordering cannot be inverted.
  Value opposite_order(Op op) { return is_float(out_.info_of(left_.a).scalar) ? Value{} : make(op, left_.a, left_.b); }

  Value shift(Op op) {
    if (right_number_ == Number::Zero || number_of(a_) == Number::Zero) return a_;
    if (left_.op != op) return {};
    const std::optional<uint64_t> outer = uniform_bits(b_);
    const std::optional<uint64_t> inner = uniform_bits(left_.b);
    if (!outer || !inner || *outer >= bit_width(scalar_) || *inner >= bit_width(scalar_) - *outer) return {};
    return make(op, left_.a, constants_.number(out_.type_of(b_), static_cast<double>(*outer + *inner)));
  }

  Value compare(Op op) {
    if (is_float(scalar_)) return {};
    if (a_ == b_) return constants_.number(type_, op == Op::Equal || op == Op::LessEqual || op == Op::GreaterEqual);
    if (right_number_ == Number::Other) return {};
    if (scalar_ == Scalar::Bool) return (op == Op::Equal) == (right_number_ != Number::Zero) ? a_ : make(Op::Not, a_);
    const bool is_decided =
        !is_signed(scalar_) && right_number_ == Number::Zero && (op == Op::Less || op == Op::GreaterEqual);
    return is_decided ? constants_.number(type_, op == Op::GreaterEqual) : Value{};
  }

  Value select() {
    const Value if_false = operands_[2];
    if (b_ == if_false || out_.is_undefined(if_false)) return b_;
    if (out_.is_undefined(b_)) return if_false;
    if (const std::optional<uint64_t> known = uniform_bits(a_)) return *known ? b_ : if_false;
    if (left_.op == Op::Not) return out_.make(Op::Select, type_, {left_.a, if_false, b_});
    if (const Definition inner = definition(b_); inner.op == Op::Select && inner.a == a_) {
      return out_.make(Op::Select, type_, {a_, inner.b, if_false});
    }
    if (const Definition inner = definition(if_false); inner.op == Op::Select && inner.a == a_) {
      return out_.make(Op::Select, type_, {a_, b_, inner.c});
    }
    if (out_.type_of(a_) != type_) return {};
    const Number false_number = number_of(if_false);
    if (false_number == Number::Zero || if_false == a_) return make(Op::And, a_, b_);
    if (right_number_ == Number::MinusOne || b_ == a_) return make(Op::Or, a_, if_false);
    return right_number_ == Number::Zero && false_number == Number::MinusOne ? make(Op::Not, a_) : Value{};
  }

  Value bitcast() {
    if (out_.type_of(a_) == type_) return a_;
    if (left_.op != Op::Bitcast) return {};
    const bool is_numeric =
        out_.module.types[type_].kind <= TypeKind::Vector && out_.info_of(left_.a).kind <= TypeKind::Vector;
    return is_numeric || out_.type_of(left_.a) == type_ ? make(Op::Bitcast, left_.a) : Value{};
  }

  Value bound(Op op) {
    if (a_ == b_) return a_;
    if (!is_loose_) return {};
    if (follows_constant(op)) return make(op, left_.a, make(op, left_.b, b_));
    if (op != Op::Min || !follows_constant(Op::Max)) return {};
    const Type bools = numeric_type(Scalar::Bool, out_.module.types[type_].count);
    if (number_of(out_.make(Op::LessEqual, bools, {left_.b, b_})) != Number::MinusOne) return {};
    return out_.make(Op::Clamp, type_, {left_.a, left_.b, b_});
  }

  Value clamp() {
    if (!is_float(scalar_) || number_of(operands_[2]) != Number::One) return {};
    if (uniform_bits(b_) == 0U) return make(Op::Saturate, a_);
    // Saturating is free on a GPU, and a clamp takes two instructions.
    return is_loose_ && definition(b_).op == Op::Saturate ? make(Op::Saturate, make(Op::Max, a_, b_)) : Value{};
  }

  Value lerp() {
    const Number weight = number_of(operands_[2]);
    if (weight == Number::Zero || a_ == b_) return a_;
    if (weight == Number::One) return b_;
    return number_of(a_) == Number::Zero ? make(Op::Multiply, b_, operands_[2]) : Value{};
  }

  Value fused_multiply_add() {
    if (number_of(operands_[2]) == Number::Zero) return make(Op::Multiply, a_, b_);
    if (number_of(a_) == Number::Other && right_number_ == Number::Other) return {};
    return make(Op::Add, make(Op::Multiply, a_, b_), operands_[2]);
  }

  Value dot() {
    if (!b_.is_constant()) return {};
    std::optional<uint32_t> picked;
    for (uint32_t i = 0; i < out_.info_of(b_).count; ++i) {
      const Number weight = number_of(constants_.member(b_, i));
      if (weight == Number::Zero) continue;
      if (weight != Number::One || picked) return {};
      picked = i;
    }
    return picked ? out_.extract(a_, *picked) : zero();
  }

  Value matrix_multiply() {
    if (left_.op == Op::Transpose && out_.info_of(b_).kind == TypeKind::Vector)
      return make(Op::MatrixMultiply, b_, left_.a);
    const Definition right = definition(b_);
    if (right.op != Op::Transpose || out_.info_of(a_).kind != TypeKind::Vector) return {};
    return make(Op::MatrixMultiply, right.a, a_);
  }

  // Folds `select(c, k1, k2) op k3` into the select's constants. This is what simplifies a bool converted to an integer
  // and back.
  Value fold_into_select(Op op) {
    if (left_.op != Op::Select || !left_.b.is_constant() || !left_.c.is_constant() || operands_.size() > 2 ||
        (b_ && !b_.is_constant()) || has_trait(op, trait::Inexact) || op == Op::Divide || op == Op::Remainder) {
      return {};
    }
    const auto fold = [&](Value choice) { return b_ ? make(op, choice, b_) : make(op, choice); };
    return out_.make(Op::Select, type_, {left_.a, fold(left_.b), fold(left_.c)});
  }

  // Converts a vector lane by lane if each lane is a constant or a choice of constants, so that no conversion is left.
  Value convert_choices() {
    if (left_.op != Op::Construct || out_.module.types[type_].kind != TypeKind::Vector) return {};
    const TypeInfo result = out_.module.types[type_];
    SmallVector<Value, 4> lanes(out_.body.operands(out_.body[a_]));
    const auto folds = [&](Value lane) {
      const Definition choice = definition(lane);
      return lane.is_constant() || (choice.op == Op::Select && choice.b.is_constant() && choice.c.is_constant());
    };
    if (lanes.size() != result.count || !std::all_of(lanes.begin(), lanes.end(), folds)) return {};
    for (Value& lane : lanes) lane = out_.make(Op::Convert, result.element, {lane});
    return out_.make(Op::Construct, type_, lanes);
  }

  Value compute_before_splat(Op op) {
    const TypeInfo result = out_.module.types[type_];
    if (result.kind != TypeKind::Vector) return {};
    SmallVector<Value, 4> scalars;
    for (const Value operand : operands_) {
      scalars.push_back(splatted_scalar(out_, operand, false));
      if (!scalars.back()) return {};
    }
    const Value scalar = out_.make(op, result.element, scalars);
    scalars.clear();
    scalars.resize(result.count, scalar);
    return out_.make(Op::Construct, type_, scalars);
  }

  Simplifier& out_;
  ConstantTable& constants_;
  const Type type_;
  const Simplifier::Operands operands_;
  const Value a_;
  const Value b_;
  const Scalar scalar_;  // of the first operand
  const bool is_loose_;
  const Definition left_;
  const Number right_number_;
};

// A quick filter before the rules. Every rule needs a constant, a repeated operand or an operand of one of these ops.
bool might_simplify(const Simplifier& out, Op op, Simplifier::Operands operands) {
  if (op == Op::Bitcast || op == Op::Not || (operands.size() > 1 && operands[0] == operands[1]) || op == Op::Select)
    return true;
  for (const Value operand : operands) {
    if (!operand.is_instruction()) return true;
    switch (out.body[operand].op) {
      case Op::Construct:
      case Op::Shuffle:
      case Op::Negate:
      case Op::Select:
      case Op::Transpose: return true;
      case Op::Add:
      case Op::Subtract:
      case Op::Multiply:
        if (op == Op::Negate || ((op == Op::Add || op == Op::Subtract) && !is_float(out.info_of(operand).scalar)))
          return true;
        break;
      default:
        if (out.body[operand].op == op && operands.size() == 1) return true;
    }
  }
  return false;
}

}  // namespace

Value simplify_arithmetic(Simplifier& out, Op op, Type type, Simplifier::Operands operands) {
  return !might_simplify(out, op, operands) ? Value{} : ArithmeticRules(out, type, operands).apply(op);
}

}  // namespace hlslc::ir
