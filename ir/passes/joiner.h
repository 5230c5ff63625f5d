#pragma once

#include "ir/passes/simplifier.h"
#include "ir/passes/slot_values.h"

namespace hlslc::ir {

// In a param's immediate between two rewrites: the loop never changes it.
inline constexpr uint32_t kIdleParam = 1;

// The part of `rewrite` that gives each slot one value where control flow joins: the value that all jumps bring, a
// select, or a param or result (SSA's phi). `opening` names the construct in the output.
class Joiner {
 public:
  Joiner(const Body& source, SlotValues& slots, Simplifier& out) : source_(source), slots_(slots), out_(out) {}

  // Replaces an if by its arms and some selects, where that is cheap and harmless.
  bool convert_to_selects(Value opening, SlotValues::Join& join);
  // Appends the results of a construct that has just ended, and fills in the exits that deliver them.
  void merge(Value opening, SlotValues::Join& join);
  // The same for the params of a case that the one before falls into.
  void merge_fallthrough(SlotValues::Join& join);
  // Appends a param or result that stands for a slot's variable.
  Value bind(Op op, uint32_t slot, Simplifier::Operands operands);
  Value without_idle_params(Value value) const;

  // Whether an arm that became straight code repeats a value, which another rewrite could merge.
  bool left_duplicates() const { return left_duplicates_; }

 private:
  Value common_value(Value opening, std::span<Value> values, bool is_memory) const;

  const Body& source_;
  SlotValues& slots_;
  Simplifier& out_;
  bool left_duplicates_ = false;
};

}  // namespace hlslc::ir
