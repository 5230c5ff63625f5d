#include <utility>

#include "ir/passes/rewriter.h"

namespace hlslc::ir {

Rewriter::Frame& Rewriter::open(Form form, uint32_t source, Op op, Simplifier::Operands operands, uint32_t immediate) {
  if (form != Form::Iteration) copies_[source] = Value::instruction(static_cast<uint32_t>(frames_.size()));
  const Value opening = out_.append(op, kVoid, operands, immediate);
  frames_.push_back({form, source, opening, slots_.enter(), out_.mark(), out_.region_start});
  if (op != Op::Block) out_.region_start = out_.size();
  return frames_.back();
}

void Rewriter::declare_results(uint32_t construct) {
  for (uint32_t i = structure_.end(construct) + 1; op_at(i) == Op::Result; ++i) {
    const Type type = source_.instructions[i].type;
    slots_.declare(variables_.bound_slot(i), type, i, module_.constants.undefined(type));
  }
}

void Rewriter::declare_params(uint32_t anchor) {
  for (uint32_t i = anchor + 1; op_at(i) == Op::Param; ++i) {
    const Instruction& param = source_.instructions[i];
    slots_.declare(variables_.bound_slot(i), param.type, i, operand(param, 0));
  }
}

void Rewriter::open_block(uint32_t index) {
  declare_results(index);
  const Instruction& after = source_.instructions[structure_.end(index) + 1];
  open(Form::Block, index, Op::Block).exit_returns =
      !keeps_one_return_ && after.op == Op::Return && after.operand_count == 0;
}

void Rewriter::open_if(uint32_t index) {
  const Instruction& instruction = source_.instructions[index];
  Value condition = operand(instruction, 0);
  uint32_t first_arm = index;
  uint32_t second_arm = structure_.region_end(index);
  declare_results(index);
  if (unrolling_depth_) note_exit_test(index, condition.is_constant());
  if (condition.is_constant()) {
    open(Form::Block, index, Op::Block);
    next_ = (module_.constants[condition].bits ? first_arm : second_arm) + 1;
    return;
  }
  if (out_.effort >= Effort::Exact && is_op(out_.body, condition, Op::Not)) {
    condition = out_.definition(condition).a;
    std::swap(first_arm, second_arm);
  }
  open(Form::If, index, Op::If, {&condition, 1}, instruction.immediate).next_region = second_arm;
  next_ = first_arm + 1;
}

void Rewriter::open_switch(uint32_t index) {
  const Instruction& instruction = source_.instructions[index];
  const Value selector = operand(instruction, 0);
  declare_results(index);
  uint32_t labelled = kNowhere;
  uint32_t fallback = kNowhere;
  for (uint32_t at = index + 1; op_at(at) == Op::Case; at = structure_.region_end(at)) {
    declare_params(at);
    if (source_.instructions[at].immediate) fallback = at;
    for (const Value label : source_.operands(source_.instructions[at])) {
      if (selector.is_constant() && module_.constants[label].bits == module_.constants[selector].bits) labelled = at;
    }
  }
  if (selector.is_constant() || op_at(structure_.region_end(index + 1)) == Op::End) {
    open(Form::Block, index, Op::Block);
    next_ = (labelled == kNowhere ? fallback : labelled) + 1;
    return;
  }
  Frame& frame = open(Form::Switch, index, Op::Switch, {&selector, 1}, instruction.immediate);
  frame.next_region = index + 1;
  begin_case(frame);
}

// Writes a terminator's values to the slots of the params or results that receive them.
void Rewriter::deliver(uint32_t terminator) {
  const Instruction& instruction = source_.instructions[terminator];
  const uint32_t first = instruction.op == Op::Fallthrough ? 0 : 1;
  if (instruction.operand_count == first) return;
  const uint32_t receiver = structure_.first_receiver(source_, terminator);
  for (uint32_t i = first; i < instruction.operand_count; ++i) {
    const uint32_t bound = receiver + i - first;
    if (source_.instructions[bound].immediate != kIdleParam)
      slots_.write(variables_.bound_slot(bound), operand(instruction, i));
  }
}

// The values that a jump carries are filled in when its target closes.
void Rewriter::jump(uint32_t index) {
  const Instruction& instruction = source_.instructions[index];
  deliver(index);
  Frame* target = &frames_[operand(instruction, 0).index()];
  if (instruction.op == Op::Continue && target->form == Form::Unrolled) ++target;
  if (target->exit_returns) {
    out_.append(Op::Return, kVoid);
  } else {
    const bool repeats = instruction.op == Op::Continue && target->form == Form::Loop;
    uint32_t& jumps = repeats ? target->last_repeat : target->last_exit;
    jumps = slots_.record_jump(target->slots, out_.size(), jumps);
    out_.append(repeats ? Op::Continue : Op::Exit, kVoid, {target->opening});
  }
  finish_region();
}

void Rewriter::fall_through(uint32_t index) {
  deliver(index);
  Frame& frame = frames_.back();
  if (frame.form == Form::Block) {
    next_ = index + 2;
    return;
  }
  frame.last_repeat = slots_.record_jump(frame.slots, out_.size(), kNowhere);
  out_.append(Op::Fallthrough, kVoid);
  finish_region();
}

// After a terminator, closes constructs until it finds the next reachable code.
void Rewriter::finish_region() {
  while (!frames_.empty()) {
    if (begin_next_region()) return;
    const Form form = frames_.back().form;
    next_ = structure_.end(frames_.back().source) + 1;
    if (!close()) continue;
    if (form == Form::Iteration) finish_iteration();
    if (frames_.empty()) slots_.forget_jumps();
    return;
  }
  next_ = kNowhere;
}

bool Rewriter::begin_next_region() {
  Frame& frame = frames_.back();
  if (frame.next_region == kNowhere) return false;
  restart(frame);
  if (frame.form == Form::Switch) {
    begin_case(frame);
  } else {
    out_.append(Op::Else, kVoid);
    next_ = std::exchange(frame.next_region, kNowhere) + 1;
  }
  return true;
}

void Rewriter::restart(Frame& frame) {
  slots_.restart(frame.slots);
  out_.forget(frame.numbering_mark);
  out_.region_start = out_.size();
}

void Rewriter::begin_case(Frame& frame) {
  const Instruction& label = source_.instructions[frame.next_region];
  next_ = frame.next_region + 1;
  const uint32_t following = structure_.region_end(frame.next_region);
  frame.next_region = op_at(following) == Op::Case ? following : kNowhere;
  out_.adopt(label);
  out_.append(Op::Case, kVoid, source_.operands(label), label.immediate);
  if (frame.last_repeat == kNowhere) return;
  joiner_.merge_fallthrough(slots_.join(std::exchange(frame.last_repeat, kNowhere)));
}

// Ends the innermost construct, and returns whether the code after it can run.
bool Rewriter::close() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  out_.adopt(source_.instructions[structure_.end(frame.source)]);
  if (frame.form == Form::Loop) close_back_edges(frame);
  if (frame.form == Form::Unrolled) --unrolling_depth_;
  slots_.leave(frame.slots);
  const uint32_t last_region = std::exchange(out_.region_start, frame.outer_region_start);
  SlotValues::Join& join = slots_.join(frame.last_exit);
  if (dissolves(frame, join)) {
    out_.withdraw(frame.opening.index());
    if (join.jumps.empty()) return false;
    out_.body.instructions.pop_back();
    for (size_t i = 0; i < join.slots.size(); ++i) slots_.write(join.slots[i], join.values[i]);
    return true;
  }
  out_.forget(frame.numbering_mark);
  if (frame.form == Form::If && joiner_.convert_to_selects(frame.opening, join)) return true;
  out_.append(Op::End, kVoid, {frame.opening});
  if (join.jumps.empty()) {
    out_.append(Op::Unreachable, kVoid);
    return false;
  }
  joiner_.merge(frame.opening, last_region, join);
  return true;
}

// A block needs no construct if its only exit is its last instruction, or it has none.
bool Rewriter::dissolves(const Frame& frame, const SlotValues::Join& join) const {
  return out_.body[frame.opening].op == Op::Block && (join.jumps.empty() || join.jumps[0] == out_.size() - 1);
}

}  // namespace hlslc::ir
