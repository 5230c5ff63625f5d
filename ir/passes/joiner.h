#pragma once

#include "ir/passes/simplifier.h"
#include "ir/passes/slot_values.h"

namespace hlslc::ir {

// A loop param's immediate, set by one rewrite for the next: the param is loop-invariant.
inline constexpr uint32_t kIdleParam = 1;

// The part of `rewrite` that merges each slot's values where control flow joins. The merged value is the one that all
// jumps agree on, a select, or a phi (a param or result). `opening` names the construct in the output.
class Joiner {
 public:
  Joiner(const Body& source, SlotValues& slots, Simplifier& out) : source_(source), slots_(slots), out_(out) {}

  // If-conversion: runs both arms and selects between their results, where that is cheap and safe.
  bool convert_to_selects(Value opening, SlotValues::Join& join);
  // Appends the results of a construct that has just ended, and fills in the exits that deliver them.
  // `last_region` is where its last region begins.
  void merge(Value opening, uint32_t last_region, SlotValues::Join& join);
  // The same for the params of a case that the previous case falls through to.
  void merge_fallthrough(SlotValues::Join& join);
  // Appends a phi (a param or result) for a slot.
  Value bind(Op op, uint32_t slot, Simplifier::Operands operands);
  Value without_idle_params(Value value) const;

  // Whether if-conversion left duplicate instructions, which another rewrite could merge.
  bool left_duplicates() const { return left_duplicates_; }

 private:
  void select(Value condition, uint32_t slot, std::span<const Value> choices);
  bool chooses_integers(std::span<const Value> values) const;
  Value common_value(Value opening, std::span<Value> values, bool is_memory) const;

  const Body& source_;
  SlotValues& slots_;
  Simplifier& out_;
  bool left_duplicates_ = false;
};

}  // namespace hlslc::ir
