#include <algorithm>

#include "ir/passes/bounds.h"
#include "ir/passes/rewriter.h"
#include "support/messages/optimise.h"

namespace hlslc::ir {

void Rewriter::open_loop(uint32_t index) {
  declare_results(index);
  bool continues = false;
  structure_.for_each_jump(index, [&](uint32_t jump) { continues = continues || op_at(jump) == Op::Continue; });
  if (!continues) {
    open(Form::Block, index, Op::Block);
    declare_params(index);
    return;
  }
  if (out_.effort < Effort::Constants || control_hint(source_.instructions[index].immediate) != ControlHint::Unroll ||
      std::find(unknown_counts_.begin(), unknown_counts_.end(), index) != unknown_counts_.end()) {
    return open_rolled_loop(index);
  }
  // There is no analysis of trip counts: the body is rewritten again and again until it stops continuing.
  ++unrolling_depth_;
  open(Form::Unrolled, index, Op::Block);
  declare_params(index);
  begin_iteration();
}

void Rewriter::open_rolled_loop(uint32_t index) {
  const auto first_carried = static_cast<uint32_t>(carried_.size());
  // Declared before the loop opens, so that `continue` records them like any other slot.
  declare_params(index);
  open(Form::Loop, index, Op::Loop, {}, source_.instructions[index].immediate).first_carried = first_carried;
  for (uint32_t i = index + 1; op_at(i) == Op::Param; ++i) {
    if (source_.instructions[i].immediate != kIdleParam) carry(variables_.bound_slot(i));
  }
  for (const VariableTree::Write& write : variables_.writes(index, structure_.end(index))) {
    const VariableTree::Node& node = variables_[write.node];
    for (uint32_t i = 0; node.variable < index && i < node.slot_count; ++i) carry(node.first_slot + i);
  }
  out_.note_write();
  next_ = index + 1;
}

void Rewriter::carry(uint32_t slot) {
  const Value on_entry = slots_[slot].value;
  if (slots_[slot].storage) return slots_.write(slot, {});
  if (on_entry.is_instruction() && on_entry.index() > frames_.back().opening.index()) return;
  slots_.write(slot, joiner_.bind(Op::Param, slot, {&on_entry, 1}));
  carried_.push_back(slot);
}

void Rewriter::close_back_edges(const Frame& frame) {
  SlotValues::Join& join = slots_.join(frame.last_repeat);
  const size_t count = carried_.size() - frame.first_carried;
  // The params were the loop's first writes, so their columns are in param order, mixed with those of slots in memory.
  SmallVector<uint32_t, 16> columns;
  for (uint32_t i = 0; i < join.slots.size() && columns.size() < count; ++i) {
    if (join.slots[i] == carried_[frame.first_carried + columns.size()]) columns.push_back(i);
  }
  for (uint32_t i = 0; i < count; ++i) {
    const Value param = Value::instruction(frame.opening.index() + 1 + i);
    const Value on_entry = out_.definition(param).a;
    bool is_idle = true;
    for (size_t row = 0; row < join.jumps.size(); ++row) {
      const Value value = joiner_.without_idle_params(join.column(columns[i])[row]);
      is_idle = is_idle && (value == param || value == on_entry);
    }
    if (is_idle) out_.body[param].immediate = kIdleParam;
    wants_another_round_ = wants_another_round_ || is_idle;
  }
  for (size_t row = 0; row < join.jumps.size(); ++row) {
    SmallVector<Value, 16> operands{frame.opening};
    for (const uint32_t column : columns) operands.push_back(join.column(column)[row]);
    out_.set_operands(join.jumps[row], operands);
  }
  if (join.jumps.empty()) wants_another_round_ = true;
  carried_.resize(frame.first_carried);
}

void Rewriter::begin_iteration() {
  const uint32_t loop = frames_.back().source;
  frames_.back().decided_exit = false;
  ++frames_.back().iterations;
  unrolled_instructions_ += structure_.end(loop) - loop;
  if (unrolled_instructions_ > limit::kUnrolledInstructions) {
    module_.compilation.diagnostics.fatal(source_.instructions[loop].location,
                                          msg::unrolling_too_large(limit::kUnrolledInstructions));
  }
  open(Form::Iteration, loop, Op::Block);
  next_ = loop + 1;
}

void Rewriter::finish_iteration() {
  const Frame& frame = frames_.back();
  if (frame.decided_exit && (!frame.unknown_exit || frame.iterations < limit::kIterationsWithUnknownExit)) {
    return begin_iteration();
  }
  abandon_unrolling();
}

// Discards the iterations emitted so far, and rewrites the loop again without unrolling.
void Rewriter::abandon_unrolling() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  --unrolling_depth_;
  unknown_counts_.push_back(frame.source);
  slots_.leave(frame.slots);
  out_.forget(frame.numbering_mark);
  out_.body.operand_pool.resize(out_.body[frame.opening].first_operand);
  out_.body.instructions.resize(frame.opening.index());
  for (Frame& outer : frames_) {
    outer.last_exit = slots_.drop_jumps(outer.last_exit, out_.size());
    outer.last_repeat = slots_.drop_jumps(outer.last_repeat, out_.size());
  }
  out_.adopt(source_.instructions[frame.source]);
  open_rolled_loop(frame.source);
}

// Records an `if` that may exit the loops being unrolled. Unrolling continues only while every iteration has such a
// test with a constant condition.
void Rewriter::note_exit_test(uint32_t index, bool is_decided) {
  if (source_.operand(source_.instructions[index], 0).is_constant()) return;
  for (const uint32_t region_end : {structure_.region_end(index), structure_.end(index)}) {
    const Instruction& terminator = source_.instructions[region_end - 1];
    const bool jumps = terminator.op == Op::Exit || terminator.op == Op::Continue;
    if (jumps && source_.operand(terminator, 0).index() == index) continue;
    const size_t outermost = jumps ? operand(terminator, 0).index() + (terminator.op == Op::Continue) : 0;
    for (size_t i = outermost; i < frames_.size(); ++i) {
      (is_decided ? frames_[i].decided_exit : frames_[i].unknown_exit) = true;
    }
  }
}

}  // namespace hlslc::ir
