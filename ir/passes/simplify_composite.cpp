#include <algorithm>
#include <array>

#include "ir/passes/simplifier.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

// Limits how far a chain of inserts and shuffles is followed, to avoid quadratic time.
constexpr int kMostSteps = 16;

// Where one lane of a vector comes from: a scalar, a lane of another vector, or both.
struct Lane {
  Value scalar;
  Value vector;
  uint32_t index = 0;

  bool operator==(const Lane&) const = default;
};

class CompositeRules {
 public:
  explicit CompositeRules(Simplifier& out) : out_(out), constants_(out.module.constants) {}

  Lane trace(Value vector, uint32_t index) {
    for (int step = 0; step < kMostSteps; ++step) {
      if (vector.is_constant()) return {constants_.member(vector, index)};
      const Instruction& instruction = out_.body[vector];
      const std::span<const Value> operands = out_.body.operands(instruction);
      if (instruction.op == Op::Insert) {
        if (instruction.immediate == index) return scalar_lane(operands[1]);
        vector = operands[0];
      } else if (instruction.op == Op::Shuffle || instruction.op == Op::Construct) {
        if (instruction.op == Op::Shuffle) index = instruction.immediate >> (8 * index) & 0xFF;
        vector = part_with_lane(operands, index);
        if (lane_count(vector) == 1) return scalar_lane(vector);
      } else {
        break;
      }
    }
    return {{}, vector, index};
  }

  Value extract(Type type, Value composite, uint32_t index) {
    if (out_.info_of(composite).kind == TypeKind::Vector) {
      const Lane lane = trace(composite, index);
      if (lane.scalar) return lane.scalar;
      return lane.vector == composite ? Value{} : out_.make(Op::Extract, type, {lane.vector}, lane.index);
    }
    Value whole = composite;
    for (int step = 0; step < kMostSteps && is_op(out_.body, whole, Op::Insert); ++step) {
      const Simplifier::Definition insert = out_.definition(whole);
      if (insert.immediate == index) return insert.b;
      whole = insert.a;
    }
    if (is_op(out_.body, whole, Op::Construct)) return out_.body.operand(out_.body[whole], index);
    return whole == composite ? Value{} : out_.make(Op::Extract, type, {whole}, index);
  }

  // The aggregate that these members were all taken from, in order.
  Value reassembled(Type type, Simplifier::Operands members) const {
    Value whole;
    for (uint32_t i = 0; i < members.size(); ++i) {
      const Simplifier::Definition member = out_.definition(members[i]);
      if (member.op != Op::Extract || member.immediate != i || (i && member.a != whole)) return {};
      whole = member.a;
    }
    return whole && out_.type_of(whole) == type ? whole : Value{};
  }

  // Traces each lane to its original source, and rebuilds the vector from those in at most one instruction.
  Value rebuild_vector(Op op, Type type, Simplifier::Operands operands, uint32_t immediate) {
    type_ = type;
    count_ = out_.module.types[type].count;
    for (uint32_t i = 0; i < count_; ++i) {
      if (op == Op::Insert) {
        lanes_[i] = i == immediate ? scalar_lane(operands[1]) : trace(operands[0], i);
        continue;
      }
      uint32_t index = op == Op::Shuffle ? immediate >> (8 * i) & 0xFF : i;
      const Value part = part_with_lane(operands, index);
      lanes_[i] = lane_count(part) == 1 ? scalar_lane(part) : trace(part, index);
    }
    if (const Value whole = as_existing_value()) return whole;
    if (!as_shuffle() && !as_insert() && !as_construct()) return {};
    return out_.reuse_or_append(form_, type, parts_, immediate_);
  }

 private:
  uint32_t lane_count(Value value) const { return out_.info_of(value).count; }

  // `index` counts through the lanes of all the parts. On return it is relative to the part that holds that lane.
  Value part_with_lane(Simplifier::Operands parts, uint32_t& index) const {
    size_t part = 0;
    for (; index >= lane_count(parts[part]); ++part) index -= lane_count(parts[part]);
    return parts[part];
  }

  Lane scalar_lane(Value scalar) const {
    const Simplifier::Definition source = out_.definition(scalar);
    if (source.op != Op::Extract || out_.info_of(source.a).kind != TypeKind::Vector) return {scalar};
    return {scalar, source.a, source.immediate};
  }

  // A vector of the result's type that already holds every defined lane except `skipped`, at the right index. Or none.
  Value vector_in_place(uint32_t skipped) const {
    Value whole;
    for (uint32_t i = 0; i < count_; ++i) {
      if (i == skipped || out_.is_undefined(lanes_[i].scalar)) continue;
      if (!lanes_[i].vector || lanes_[i].index != i || (whole && whole != lanes_[i].vector)) return {};
      whole = lanes_[i].vector;
    }
    return whole && out_.type_of(whole) == type_ ? whole : Value{};
  }

  // The constant lanes in their places, with zero in the others.
  Value constant_lanes(bool keep_undefined) {
    std::array<Value, 4> members;
    for (uint32_t i = 0; i < count_; ++i) {
      const Value scalar = lanes_[i].scalar;
      const bool is_kept = scalar.is_constant() && (keep_undefined || !out_.is_undefined(scalar));
      members[i] = is_kept ? scalar : constants_.zero(out_.module.types[type_].element);
    }
    return constants_.composite(type_, std::span(members).first(count_));
  }

  Value as_existing_value() {
    bool all_constant = true;
    for (uint32_t i = 0; i < count_; ++i) all_constant = all_constant && lanes_[i].scalar.is_constant();
    return all_constant ? constant_lanes(true) : vector_in_place(kNowhere);
  }

  bool as_shuffle() {
    Value first;
    Value second;
    bool has_constants = false;
    for (uint32_t i = 0; i < count_; ++i) {
      const Lane& lane = lanes_[i];
      if (!lane.vector) {
        if (!lane.scalar.is_constant()) return false;
        has_constants = has_constants || !out_.is_undefined(lane.scalar);
      } else if (!first || lane.vector == first) {
        first = lane.vector;
      } else if (!second || lane.vector == second) {
        second = lane.vector;
      } else {
        return false;
      }
    }
    if (has_constants && second) return false;
    // Prefer a construct when it can take the vector whole.
    if (has_constants && as_construct() && std::find(parts_.begin(), parts_.end(), first) != parts_.end()) return true;
    if (has_constants) second = constant_lanes(false);
    immediate_ = 0;
    for (uint32_t i = 0; i < count_; ++i) {
      const Lane& lane = lanes_[i];
      uint32_t pick = lane.vector == first ? lane.index : lane_count(first) + (lane.vector ? lane.index : i);
      if (!lane.vector && !has_constants) pick = 0;
      immediate_ |= pick << (8 * i);
    }
    form_ = Op::Shuffle;
    parts_ = {first, second ? second : first};
    return true;
  }

  bool as_construct() {
    parts_.clear();
    for (uint32_t i = 0; i < count_;) {
      const Value vector = lanes_[i].vector;
      uint32_t run = 0;
      while (vector && i + run < count_ && lanes_[i + run].vector == vector && lanes_[i + run].index == run) ++run;
      const bool is_whole = vector && run == lane_count(vector);
      if (!is_whole && !lanes_[i].scalar) return false;
      parts_.push_back(is_whole ? vector : lanes_[i].scalar);
      i += is_whole ? run : 1;
    }
    form_ = Op::Construct;
    immediate_ = 0;
    return true;
  }

  bool as_insert() {
    for (uint32_t i = 0; i < count_; ++i) {
      const Value whole = lanes_[i].scalar ? vector_in_place(i) : Value{};
      if (!whole) continue;
      form_ = Op::Insert;
      immediate_ = i;
      parts_ = {whole, lanes_[i].scalar};
      return true;
    }
    return false;
  }

  Simplifier& out_;
  ConstantTable& constants_;
  Type type_;
  uint32_t count_ = 0;
  std::array<Lane, 4> lanes_;
  // The instruction that an `as_` function chose.
  Op form_ = Op::Nop;
  uint32_t immediate_ = 0;
  SmallVector<Value, 4> parts_;
};

}  // namespace

Value simplify_composite(Simplifier& out, Op op, Type type, Simplifier::Operands operands, uint32_t immediate) {
  if (op == Op::ExtractDynamic || op == Op::InsertDynamic) {
    if (!operands.back().is_constant()) return {};
    const uint64_t lane = out.module.constants[operands.back()].bits;
    const bool inserts = op == Op::InsertDynamic;
    if (lane >= out.info_of(operands[0]).count) return inserts ? operands[0] : out.module.constants.undefined(type);
    return out.make(inserts ? Op::Insert : Op::Extract, type, operands.first(operands.size() - 1),
                    static_cast<uint32_t>(lane));
  }
  CompositeRules rules(out);
  if (op == Op::Extract) return rules.extract(type, operands[0], immediate);
  if (out.module.types[type].kind == TypeKind::Vector) return rules.rebuild_vector(op, type, operands, immediate);
  return op == Op::Construct ? rules.reassembled(type, operands) : Value{};
}

Value splatted_scalar(Simplifier& out, Value vector, bool may_extract) {
  const Op op = out.definition(vector).op;
  if (!vector.is_constant() && op != Op::Construct && op != Op::Shuffle) return {};
  const TypeInfo info = out.info_of(vector);
  if (info.kind != TypeKind::Vector) return {};
  CompositeRules rules(out);
  const Lane first = rules.trace(vector, 0);
  for (uint32_t i = 1; i < info.count; ++i) {
    if (rules.trace(vector, i) != first) return {};
  }
  return first.scalar || !may_extract ? first.scalar : out.extract(first.vector, first.index);
}

}  // namespace hlslc::ir
