// A promoted variable needs a phi for each construct that it is written in, with an operand for each jump there. So
// many variables that are written among many jumps, or deep in a chain of `else if`, would make the module grow with
// the square of the source. Those are left in memory, for the driver to promote.

#include <algorithm>
#include <utility>

#include "ir/passes/bounds.h"
#include "ir/passes/variable_tree.h"

namespace hlslc::ir {
namespace {

// By instruction: how many jumps and fallthroughs deliver values to the construct that it opens.
std::vector<uint32_t> count_jumps(const Body& body) {
  std::vector<uint32_t> counts(body.instructions.size());
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < body.instructions.size(); ++i) {
    const Instruction& instruction = body.instructions[i];
    if (has_trait(instruction.op, trait::Opens)) open.push_back(i);
    if (instruction.op == Op::End) open.pop_back();
    if (instruction.op == Op::Fallthrough) ++counts[open.back()];
    if (has_trait(instruction.op, trait::Jumps)) ++counts[body.operand(instruction, 0).index()];
  }
  return counts;
}

// The constructs around a place in a body, as that place moves forward.
class Surroundings {
 public:
  explicit Surroundings(const Body& body) : body_(body), jump_counts_(count_jumps(body)) {}

  void advance_to(uint32_t index) {
    for (; next_ < index; ++next_) {
      const Instruction& instruction = body_.instructions[next_];
      if (instruction.op == Op::End) open_.pop_back();
      if (!has_trait(instruction.op, trait::Opens)) continue;
      const bool is_unrolled = instruction.op == Op::Loop && wants_unrolling(instruction);
      open_.push_back({next_, open_.back().jumps + jump_counts_[next_], open_.back().is_unrolled || is_unrolled});
    }
  }

  // The jumps to those constructs that were opened after an instruction.
  uint32_t jumps_since(uint32_t index) const {
    const auto first_later = std::ranges::upper_bound(open_, index, {}, &Construct::opening);
    return open_.back().jumps - first_later[-1].jumps;
  }

  bool is_unrolled() const { return open_.back().is_unrolled; }

 private:
  // `jumps` and `is_unrolled` include the constructs around it.
  struct Construct {
    uint32_t opening = 0;
    uint32_t jumps = 0;
    bool is_unrolled = false;
  };

  const Body& body_;
  const std::vector<uint32_t> jump_counts_;
  std::vector<Construct> open_{1};  // the first stands for the body
  uint32_t next_ = 0;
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
