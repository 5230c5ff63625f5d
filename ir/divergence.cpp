#include "ir/divergence.h"

#include <algorithm>

#include "ir/passes/bounds.h"
#include "support/small_vector.h"

namespace hlslc::ir {

Divergence::Divergence(const Module& module, const Body& body, const Structure& structure, Sources sources)
    : module_(module),
      body_(body),
      structure_(structure),
      sources_(sources),
      instructions_(body.instructions.size()),
      globals_(module.globals.size()) {
  for (uint32_t i = 0; sources != Sources::Marked && i < globals_.size(); ++i)
    globals_[i] = module.globals[i].space == Space::Private;
  for (uint32_t sweeps = 1;; ++sweeps) {
    sweep();
    if (!has_marked_behind_) return;
    if (sweeps == limit::kDivergenceSweeps) mark_all_that_loops_carry();
  }
}

// One forward pass. A jump or a store can mark an earlier instruction, and then another pass is needed.
void Divergence::sweep() {
  has_marked_behind_ = false;
  SmallVector<bool, 32> is_conditional{false};  // per open construct: whether only some invocations enter it
  for (at_ = 0; at_ < instructions_.size(); ++at_) {
    const Op op = body_.instructions[at_].op;
    visit(at_, is_conditional.back());
    if (has_trait(op, trait::Opens)) is_conditional.push_back(is_conditional.back() || instructions_[at_]);
    if (op == Op::End) is_conditional.pop_back();
  }
}

void Divergence::visit(uint32_t index, bool is_conditional) {
  const Instruction& instruction = body_.instructions[index];
  const Op op = instruction.op;
  const Value self = Value::instruction(index);
  if (op == Op::Exit || op == Op::Continue || op == Op::Fallthrough) return follow_jump(index);
  if (op == Op::Result || op == Op::Param) {
    const uint32_t owner = structure_.owner(index);
    const bool is_loop_param = body_.instructions[owner].op == Op::Loop;
    // The invocations still in a loop agree on its counter, so divergent exits mark a loop's params only under `All`.
    // Otherwise every loop over a per-pixel list of lights would make its descriptor index NonUniform.
    if (instructions_[is_loop_param ? owner : structure_.parent(owner)] && (!is_loop_param || sources_ == Sources::All))
      mark(self);
  }
  const std::span<const Value> operands = body_.operands(instruction);
  if (is_source(instruction) || std::ranges::any_of(operands, [&](Value operand) { return diverges(operand); }))
    mark(self);
  if (!has_trait(op, trait::Effects) || !(instructions_[index] || is_conditional)) return;
  for (const Value operand : operands) {
    if (module_.types[module_.type_of(body_, operand)].kind == TypeKind::Pointer) mark_memory(operand);
  }
}

bool Divergence::is_source(const Instruction& instruction) const {
  const Op op = instruction.op;
  if (op == Op::NonUniform) return true;
  if (op == Op::Parameter || op == Op::Call) return sources_ != Sources::Marked;
  if (sources_ != Sources::All) return false;
  if (op == Op::Load) {
    const Value root = pointer_root(body_, body_.operand(instruction, 0));
    if (root.is_global() && module_.globals[root.index()].space == Space::Input) return true;
  }
  if (op == Op::Load || has_trait(op, trait::ReadsTexels))
    return is_shared(memory_read_by(module_, body_, instruction));
  return op != Op::Store && has_trait(op, trait::Reads | trait::Effects);
}

void Divergence::follow_jump(uint32_t jump) {
  const Instruction& instruction = body_.instructions[jump];
  const uint32_t first_value = instruction.op == Op::Fallthrough ? 0 : 1;
  for (uint32_t i = first_value; i < instruction.operand_count; ++i) {
    if (diverges(body_.operand(instruction, i)))
      mark(Value::instruction(structure_.first_receiver(body_, jump) + i - first_value));
  }
  if (instruction.op == Op::Fallthrough) return;
  const uint32_t target = body_.operand(instruction, 0).index();
  for (uint32_t at = structure_.parent(jump); at != target; at = structure_.parent(at)) {
    if (instructions_[at]) mark(Value::instruction(structure_.parent(at)));
  }
}

void Divergence::mark(Value value) {
  if (diverges(value)) return;
  (value.is_global() ? globals_ : instructions_)[value.index()] = true;
  has_marked_behind_ = has_marked_behind_ || value.is_global() || value.index() < at_;
}

void Divergence::mark_memory(Value pointer) {
  const Value root = pointer_root(body_, pointer);
  if (root.is_global() || is_op(body_, root, Op::Variable) || is_op(body_, root, Op::Parameter)) mark(root);
}

// Bounds the number of sweeps by assuming the worst. A chain of loop-carried values would need one sweep per link.
void Divergence::mark_all_that_loops_carry() {
  for (uint32_t i = 0; i < instructions_.size(); ++i) {
    const Op op = body_.instructions[i].op;
    if (op == Op::Param || op == Op::Variable || has_trait(op, trait::Opens)) instructions_[i] = true;
  }
  for (uint32_t i = 0; i < globals_.size(); ++i) {
    if (memory_at(module_, body_, Value::global(i)) != Memory::Constant) globals_[i] = true;
  }
}

}  // namespace hlslc::ir
