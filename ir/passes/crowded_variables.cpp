// A promoted variable needs a phi for each construct that it is written in, with an operand for each jump there. So
// many variables that are written among many jumps, or deep in a chain of `else if`, would make the module grow with
// the square of the source. Those are left in memory, for the driver to promote.

#include <algorithm>
#include <utility>

#include "ir/passes/bounds.h"
#include "ir/passes/variable_tree.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

struct Construct {
  uint32_t opening = 0;
  uint32_t end = kNowhere;
  uint32_t jumps = 0;  // and fallthroughs
  bool is_unrolled = false;
};

// In the order in which they open.
std::vector<Construct> list_constructs(const Body& body) {
  std::vector<Construct> constructs;
  SmallVector<uint32_t, 32> open;
  const auto opening_of = [&](uint32_t construct) { return constructs[construct].opening; };
  for (const Instruction& instruction : body.instructions) {
    if (!has_trait(instruction.op, trait::Opens | trait::Closes | trait::Terminator)) continue;
    const uint32_t index = body.result(instruction).index();
    if (has_trait(instruction.op, trait::Opens)) {
      open.push_back(static_cast<uint32_t>(constructs.size()));
      constructs.push_back(
          {.opening = index, .is_unrolled = instruction.op == Op::Loop && wants_unrolling(instruction)});
    } else if (instruction.op == Op::End) {
      constructs[open.back()].end = index;
      open.pop_back();
    } else if (instruction.op == Op::Fallthrough) {
      ++constructs[open.back()].jumps;
    } else if (has_trait(instruction.op, trait::Jumps)) {
      const uint32_t target = body.operand(instruction, 0).index();
      const bool is_innermost = opening_of(open.back()) == target;
      ++constructs[is_innermost ? open.back() : *std::ranges::lower_bound(open, target, {}, opening_of)].jumps;
    }
  }
  return constructs;
}

// The constructs around a place in a body, as that place moves forward.
class Surroundings {
 public:
  explicit Surroundings(const Body& body) : constructs_(list_constructs(body)) {}

  void advance_to(uint32_t index) {
    while (open_.back().end < index) open_.pop_back();
    for (; next_ < constructs_.size() && constructs_[next_].opening < index; ++next_) {
      Construct construct = constructs_[next_];
      if (construct.end < index) continue;
      construct.jumps += open_.back().jumps;
      construct.is_unrolled |= open_.back().is_unrolled;
      open_.push_back(construct);
    }
  }

  // The jumps to those constructs that were opened after an instruction.
  uint32_t jumps_since(uint32_t index) const {
    if (open_.back().opening <= index) return 0;
    const auto first_later = std::ranges::upper_bound(open_, index, {}, &Construct::opening);
    return open_.back().jumps - first_later[-1].jumps;
  }

  bool is_unrolled() const { return open_.back().is_unrolled; }

 private:
  const std::vector<Construct> constructs_;
  // The first stands for the body. Here `jumps` and `is_unrolled` include the constructs further out.
  std::vector<Construct> open_{Construct{}};
  size_t next_ = 0;
};

struct Cost {
  uint64_t written_slots = 0;
  uint64_t phi_operands = 0;
  bool may_be_counter = false;

  bool is_crowded() const { return !may_be_counter && phi_operands > limit::kPhiOperandsPerWrite * written_slots; }
};

}  // namespace

std::vector<bool> VariableTree::find_crowded_variables() const {
  std::vector<Cost> costs(nodes_.size());  // by root
  std::vector<uint32_t> last_writes(nodes_.size());
  Surroundings surroundings(body_);
  for (const Write& write : writes_) {
    surroundings.advance_to(write.instruction);
    const Node& node = nodes_[write.node];
    // The constructs that were open at the last write have been counted.
    const uint32_t counted_to = std::max(node.variable, std::exchange(last_writes[write.node], write.instruction));
    Cost& cost = costs[node.root];
    cost.written_slots += node.slot_count;
    if (!node.in_memory) cost.phi_operands += uint64_t{node.slot_count} * surroundings.jumps_since(counted_to);
    if (surroundings.is_unrolled() && !is_float(types_[node.type].scalar)) cost.may_be_counter = true;
  }
  uint64_t total = 0;
  for (const Cost& cost : costs) total += cost.is_crowded() ? cost.phi_operands : 0;
  if (total <= limit::kCrowdedPhiOperands) return {};
  std::vector<bool> is_crowded(body_.instructions.size());
  for (uint32_t root = 1; root < nodes_.size(); ++root) {
    if (costs[root].is_crowded()) is_crowded[nodes_[root].variable] = true;
  }
  return is_crowded;
}

}  // namespace hlslc::ir
