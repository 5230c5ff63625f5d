#include <utility>

#include "ir/passes/rewriter.h"
#include "ir/passes/speculation.h"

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

// Goes on from a terminator to the next code that can run.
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
  adopt(label);
  out_.append(Op::Case, kVoid, source_.operands(label), label.immediate);
  if (frame.last_repeat == kNowhere) return;
  SlotValues::Join& join = slots_.join(std::exchange(frame.last_repeat, kNowhere));
  SmallVector<Value> delivered;
  for (size_t i = 0; i < join.slots.size(); ++i) {
    const uint32_t slot = join.slots[i];
    const Value from_switch = slots_[slot].value;
    if (join.values[i] == from_switch) continue;
    if (slots_[slot].storage) {
      slots_.write(slot, {});
    } else {
      delivered.push_back(join.values[i]);
      slots_.write(slot, bind(Op::Param, slot, {&from_switch, 1}));
    }
  }
  set_operands(join.jumps[0], delivered);
}

// Ends the innermost construct, and returns whether the code after it can run.
bool Rewriter::close() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  adopt(source_.instructions[structure_.end(frame.source)]);
  if (frame.form == Form::Loop) close_back_edges(frame);
  if (frame.form == Form::Unrolled) --unrolling_depth_;
  slots_.leave(frame.slots);
  out_.region_start = frame.outer_region_start;
  SlotValues::Join& join = slots_.join(frame.last_exit);
  if (dissolves(frame, join)) {
    withdraw(frame.opening.index());
    if (join.jumps.empty()) return false;
    out_.body.instructions.pop_back();
    for (size_t i = 0; i < join.slots.size(); ++i) slots_.write(join.slots[i], join.values[i]);
    return true;
  }
  out_.forget(frame.numbering_mark);
  if (convert_to_selects(frame, join)) return true;
  out_.append(Op::End, kVoid, {frame.opening});
  if (join.jumps.empty()) {
    out_.append(Op::Unreachable, kVoid);
    return false;
  }
  merge(frame, join);
  return true;
}

// A block that is left only at its end, or never, is just code.
bool Rewriter::dissolves(const Frame& frame, const SlotValues::Join& join) const {
  return out_.body[frame.opening].op == Op::Block && (join.jumps.empty() || join.jumps[0] == out_.size() - 1);
}

bool Rewriter::convert_to_selects(const Frame& frame, SlotValues::Join& join) {
  if (frame.form != Form::If || out_.effort < Effort::Exact || join.jumps.size() != 2) return false;
  if (!has_cheap_arms(module_, out_.body, frame.opening)) return false;
  for (size_t i = 0; i < join.slots.size(); ++i) {
    const SlotValues::Slot& slot = slots_[join.slots[i]];
    const bool differs = !slot.storage && join.column(i)[0] != join.column(i)[1];
    if (differs && !may_select(module_, out_.body[frame.opening], slot.type)) return false;
  }
  const Value condition = out_.definition(frame.opening).a;
  for (uint32_t i = frame.opening.index(); i < out_.size(); ++i) {
    const Op op = out_.body.instructions[i].op;
    if (op == Op::Nop || !has_trait(op, trait::Pure | trait::Reads)) {
      withdraw(i);
    } else if (!out_.renumber(i)) {
      wants_another_round_ = true;
    }
  }
  for (size_t i = 0; i < join.slots.size(); ++i) {
    const SlotValues::Slot& slot = slots_[join.slots[i]];
    const std::span<const Value> choices = join.column(i);
    Value chosen = choices[0] == choices[1] ? choices[0] : Value{};
    if (!chosen && !slot.storage) {
      out_.flags = source_.instructions[slot.origin].flags;
      out_.decorations = source_.instructions[slot.origin].decorations;
      chosen = out_.make(Op::Select, slot.type, {condition, choices[0], choices[1]});
    }
    slots_.write(join.slots[i], chosen);
  }
  return true;
}

// The one value that all the jumps bring, if it is also visible after the construct.
Value Rewriter::common_value(const Frame& frame, std::span<Value> values, bool is_memory) const {
  for (Value& value : values) value = without_idle_params(value);
  Value common = values[0];
  for (const Value value : values) {
    if (value == common || (!is_memory && out_.is_undefined(value))) continue;
    if (is_memory || !out_.is_undefined(common)) return {};
    common = value;
  }
  return common.is_instruction() && common.index() >= frame.opening.index() ? Value{} : common;
}

void Rewriter::merge(const Frame& frame, SlotValues::Join& join) {
  SmallVector<uint32_t, 16> columns;
  for (uint32_t i = 0; i < join.slots.size(); ++i) {
    const uint32_t slot = join.slots[i];
    const bool is_memory = static_cast<bool>(slots_[slot].storage);
    Value value = common_value(frame, join.column(i), is_memory);
    if (!value && !is_memory) {
      value = bind(Op::Result, slot, {});
      columns.push_back(i);
    }
    slots_.write(slot, value);
  }
  if (columns.empty()) return;
  for (size_t row = 0; row < join.jumps.size(); ++row) {
    SmallVector<Value, 16> operands{frame.opening};
    for (const uint32_t column : columns) operands.push_back(join.column(column)[row]);
    set_operands(join.jumps[row], operands);
  }
}

// Appends a param or result that stands for a slot's variable.
Value Rewriter::bind(Op op, uint32_t slot, Simplifier::Operands operands) {
  const Instruction& origin = source_.instructions[slots_[slot].origin];
  out_.flags = origin.flags;
  out_.decorations = origin.decorations;
  return out_.append(op, slots_[slot].type, operands);
}

void Rewriter::set_operands(uint32_t terminator, Simplifier::Operands operands) {
  std::vector<Value>& pool = out_.body.operand_pool;
  out_.body.instructions[terminator].first_operand = static_cast<uint32_t>(pool.size());
  out_.body.instructions[terminator].operand_count = static_cast<uint32_t>(operands.size());
  pool.insert(pool.end(), operands.begin(), operands.end());
}

void Rewriter::withdraw(uint32_t instruction) { out_.body.instructions[instruction] = {Op::Nop}; }

}  // namespace hlslc::ir
