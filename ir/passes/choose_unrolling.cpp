// A loop that holds a barrier or another loop spends little of its time on its own counter, so unrolling it mostly adds
// code. It is left to the driver, with its hint, unless a constant counter would do more than that.

#include "ir/passes/passes.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

void set_hint(Instruction& loop, ControlHint hint) {
  loop.immediate = loop_immediate(hint, unroll_limit(loop.immediate));
}

bool wants_unrolling(const Instruction& loop) {
  const ControlHint hint = control_hint(loop.immediate);
  return hint == ControlHint::Unroll || hint == ControlHint::DriverUnroll;
}

// Calls `finish(loop, is_heavy)` at each loop's end, and `visit(instruction, open loops)` for the rest.
template <typename Visit, typename Finish>
void walk_loops(Body& body, Visit visit, Finish finish) {
  SmallVector<uint32_t> open;
  size_t heavy_count = 0;  // the outermost loops, this many, are heavy
  for (uint32_t i = 0; i < body.instructions.size(); ++i) {
    const Instruction& instruction = body.instructions[i];
    if (instruction.op == Op::ControlBarrier || (instruction.op == Op::Loop && !wants_unrolling(instruction)))
      heavy_count = open.size();
    if (instruction.op == Op::Loop) open.push_back(i);
    if (open.empty()) continue;
    visit(i, std::span<const uint32_t>(open));
    if (instruction.op != Op::End || body.operand(instruction, 0).index() != open.back()) continue;
    finish(body.instructions[open.back()], heavy_count == open.size());
    open.pop_back();
    heavy_count = std::min(heavy_count, open.size());
  }
}

// The first operand that is better as a constant, as those after it are too. A local array then needs no memory, a
// resource no switch, and an operation no further capability.
uint32_t first_operand_to_fold(const Module& module, const Body& body, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Access: {
      Value root = body.operand(instruction, 0);
      while (is_op(body, root, Op::Access)) root = body.operand(body[root], 0);
      return is_op(body, root, Op::Variable) || holds_resource(module.types, instruction.type) ? 1 : kNowhere;
    }
    case Op::Gather: return kGatherOffset;
    case Op::QuadBroadcast:
    case Op::AttributeAtVertex: return 1;
    case Op::Spirv: return 0;
    default: return kNowhere;
  }
}

}  // namespace

bool postpone_unrolling(Body& body) {
  bool has_postponed = false;
  walk_loops(
      body, [](uint32_t, std::span<const uint32_t>) {},
      [&](Instruction& loop, bool is_heavy) {
        if (!is_heavy || !wants_unrolling(loop)) return;
        set_hint(loop, ControlHint::DriverUnroll);
        has_postponed = true;
      });
  return has_postponed;
}

bool resume_unrolling(Workspace& workspace, Body& body) {
  // By instruction: whether it is a function of the counters of loops that could be unrolled.
  std::vector<uint32_t>& follows_counters = workspace.notes;
  follows_counters.assign(body.instructions.size(), false);
  bool has_resumed = false;
  const auto resume = [&](Instruction& loop) {
    if (control_hint(loop.immediate) != ControlHint::DriverUnroll) return;
    set_hint(loop, ControlHint::Unroll);
    has_resumed = true;
  };
  const auto is_counted = [&](Value value) { return value.is_instruction() && follows_counters[value.index()]; };
  const auto would_fold = [&](Value value) { return value.is_constant() || is_counted(value); };
  const auto visit = [&](uint32_t index, std::span<const uint32_t> loops) {
    const Instruction& instruction = body.instructions[index];
    const std::span<const Value> operands = body.operands(instruction);
    const bool is_counter = instruction.op == Op::Param && wants_unrolling(body.instructions[loops.back()]);
    const bool is_table = instruction.op == Op::Access && operands[0].is_global() &&
                          workspace.module.globals[operands[0].index()].space == Space::Constant;
    const bool is_foldable = has_trait(instruction.op, trait::Pure) || instruction.op == Op::Load;
    follows_counters[index] =
        is_table ? would_fold(operands[1]) : (is_counter || is_foldable) && std::ranges::all_of(operands, would_fold);
    const size_t first = std::min<size_t>(first_operand_to_fold(workspace.module, body, instruction), operands.size());
    if (std::ranges::none_of(operands.subspan(first), is_counted)) return;
    for (const uint32_t loop : loops) resume(body.instructions[loop]);
  };
  walk_loops(body, visit, [&](Instruction& loop, bool is_heavy) {
    if (!is_heavy) resume(loop);
  });
  return has_resumed;
}

}  // namespace hlslc::ir
