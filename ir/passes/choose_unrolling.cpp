// A loop that holds a barrier or another loop spends little of its time on its own counter, so unrolling it mostly adds
// code. It is left to the driver, with its hint, unless a constant counter would do more than that.

#include "ir/fold.h"
#include "ir/passes/passes.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

void set_hint(Instruction& loop, ControlHint hint) {
  loop.immediate = loop_immediate(hint, unroll_limit(loop.immediate));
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
    default: return kNowhere;
  }
}

// Whether this is the test that opens a loop, and lets the first iteration run.
bool admits_first_iteration(Module& module, const Body& body, uint32_t loop, uint32_t test) {
  for (uint32_t i = loop + 1; i < test; ++i) {
    if (body.instructions[i].op != Op::Param) return false;
  }
  const auto code = std::span(body.instructions).subspan(test);
  const auto is = [&](size_t at, Op op, uint32_t operand) {
    return at < code.size() && code[at].op == op && body.operand(code[at], 0) == Value::instruction(operand);
  };
  if (!is(1, Op::If, test) || !is(2, Op::Exit, test + 1) || !is(4, Op::Exit, loop)) return false;
  SmallVector<Value> on_entry;
  for (const Value operand : body.operands(code[0]))
    on_entry.push_back(is_op(body, operand, Op::Param) ? body.operand(body[operand], 0) : operand);
  if (!std::ranges::all_of(on_entry, &Value::is_constant)) return false;
  return fold_constants(module, code[0].op, code[0].type, on_entry, code[0].immediate) ==
         module.constants.boolean(true);
}

// Finds the postponed loops in which a constant counter would do more than save the test.
class UnrollingResumer {
 public:
  UnrollingResumer(Workspace& workspace, Body& body, bool drops_dead_branches)
      : module_(workspace.module),
        body_(body),
        follows_counters_(workspace.notes),
        drops_dead_branches_(drops_dead_branches) {}

  bool run() {
    follows_counters_.assign(body_.instructions.size(), false);
    const auto visit = [&](uint32_t index, std::span<const uint32_t> loops) {
      follows_counters_[index] = follows_counters(body_.instructions[index], loops.back());
      if (!wants_constant(body_.instructions[index]) && !(drops_dead_branches_ && decides(index, loops.back()))) return;
      for (const uint32_t loop : loops) resume(body_.instructions[loop]);
    };
    walk_loops(body_, visit, [&](Instruction& loop, bool is_heavy) {
      if (!is_heavy) resume(loop);
    });
    return has_resumed_;
  }

 private:
  bool is_counted(Value value) const { return value.is_instruction() && follows_counters_[value.index()]; }
  bool has_counted(std::span<const Value> values) const {
    return std::ranges::any_of(values, [&](Value value) { return is_counted(value); });
  }

  bool follows_counters(const Instruction& instruction, uint32_t loop) const {
    const std::span<const Value> operands = body_.operands(instruction);
    const auto would_fold = [&](Value value) { return value.is_constant() || is_counted(value); };
    if (instruction.op == Op::Access && operands[0].is_global())
      return module_.globals[operands[0].index()].space == Space::Constant && would_fold(operands[1]);
    const bool is_counter = instruction.op == Op::Param && wants_unrolling(body_.instructions[loop]);
    const bool is_foldable = has_trait(instruction.op, trait::Pure) || instruction.op == Op::Load;
    return (is_counter || is_foldable) && std::ranges::all_of(operands, would_fold);
  }

  bool wants_constant(const Instruction& instruction) const {
    if (instruction.op == Op::Spirv) return true;  // any of its operands may have to be one
    const std::span<const Value> operands = body_.operands(instruction);
    return has_counted(
        operands.subspan(std::min<size_t>(first_operand_to_fold(module_, body_, instruction), operands.size())));
  }

  // A branch that the counter rules out may hold a resource or a capability that the shader would then not need.
  bool decides(uint32_t index, uint32_t loop) const {
    const Instruction& instruction = body_.instructions[index];
    if (instruction.op == Op::Switch || instruction.op == Op::Exit) return has_counted(body_.operands(instruction));
    return follows_counters_[index] && module_.types[instruction.type].scalar == Scalar::Bool &&
           module_.types[instruction.type].kind <= TypeKind::Vector &&
           !admits_first_iteration(module_, body_, loop, index);
  }

  void resume(Instruction& loop) {
    if (control_hint(loop.immediate) != ControlHint::DriverUnroll) return;
    set_hint(loop, ControlHint::Unroll);
    has_resumed_ = true;
  }

  Module& module_;
  Body& body_;
  std::vector<uint32_t>& follows_counters_;  // by instruction: whether unrolling would make it a constant
  bool drops_dead_branches_;
  bool has_resumed_ = false;
};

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

bool resume_unrolling(Workspace& workspace, Body& body, Effort effort) {
  return UnrollingResumer(workspace, body, effort >= Effort::Exact).run();
}

}  // namespace hlslc::ir
