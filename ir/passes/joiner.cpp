#include "ir/passes/joiner.h"

#include "ir/passes/speculation.h"
#include "support/small_vector.h"

namespace hlslc::ir {

bool Joiner::convert_to_selects(Value opening, SlotValues::Join& join) {
  if (out_.effort < Effort::Exact || join.jumps.size() != 2) return false;
  if (!has_cheap_arms(out_.module, out_.body, opening)) return false;
  for (size_t i = 0; i < join.slots.size(); ++i) {
    const SlotValues::Slot& slot = slots_[join.slots[i]];
    const bool differs = !slot.storage && join.column(i)[0] != join.column(i)[1];
    if (differs && !may_select(out_.module, out_.body[opening], slot.type)) return false;
  }
  const Value condition = out_.definition(opening).a;
  for (uint32_t i = opening.index(); i < out_.size(); ++i) {
    const Op op = out_.body.instructions[i].op;
    if (op == Op::Nop || !has_trait(op, trait::Pure | trait::Reads)) {
      out_.withdraw(i);
    } else if (!out_.renumber(i)) {
      left_duplicates_ = true;
    }
  }
  for (size_t i = 0; i < join.slots.size(); ++i) {
    const SlotValues::Slot& slot = slots_[join.slots[i]];
    const std::span<const Value> choices = join.column(i);
    if (choices[0] == choices[1] || slot.storage) {
      slots_.write(join.slots[i], choices[0] == choices[1] ? choices[0] : Value{});
    } else {
      select(condition, join.slots[i], choices);
    }
  }
  return true;
}

void Joiner::select(Value condition, uint32_t slot, std::span<const Value> choices) {
  const Instruction& origin = source_.instructions[slots_[slot].origin];
  out_.flags = origin.flags;
  out_.decorations = origin.decorations;
  slots_.write(slot, out_.make(Op::Select, slots_[slot].type, {condition, choices[0], choices[1]}));
}

// The value that all jumps deliver, if they agree and it is defined before the construct. Otherwise none.
Value Joiner::common_value(Value opening, std::span<Value> values, bool is_memory) const {
  for (Value& value : values) value = without_idle_params(value);
  Value common = values[0];
  for (const Value value : values) {
    if (value == common || (!is_memory && out_.is_undefined(value))) continue;
    if (is_memory || !out_.is_undefined(common)) return {};
    common = value;
  }
  return common.is_instruction() && common.index() >= opening.index() ? Value{} : common;
}

bool Joiner::chooses_integers(std::span<const Value> values) const {
  if (!values[0].is_constant() || !values[1].is_constant()) return false;
  const Type type = out_.type_of(values[0]);
  return type == kInt || type == kUint;
}

void Joiner::merge(Value opening, uint32_t last_region, SlotValues::Join& join) {
  // A choice between two integers becomes a select even where the branch stays. Unlike a phi, it folds with what is
  // computed from it, such as an index.
  const bool has_two_arms = out_.effort >= Effort::Exact && out_.body[opening].op == Op::If && join.jumps.size() == 2 &&
                            join.jumps[0] < last_region && join.jumps[1] > last_region;
  SmallVector<uint32_t, 16> columns;
  SmallVector<uint32_t, 4> selected;
  for (uint32_t i = 0; i < join.slots.size(); ++i) {
    const uint32_t slot = join.slots[i];
    const bool is_memory = static_cast<bool>(slots_[slot].storage);
    Value value = common_value(opening, join.column(i), is_memory);
    if (!value && !is_memory) {
      if (has_two_arms && chooses_integers(join.column(i))) {
        selected.push_back(i);
        continue;
      }
      value = bind(Op::Result, slot, {});
      columns.push_back(i);
    }
    slots_.write(slot, value);
  }
  for (const uint32_t column : selected) select(out_.definition(opening).a, join.slots[column], join.column(column));
  if (columns.empty()) return;
  for (size_t row = 0; row < join.jumps.size(); ++row) {
    SmallVector<Value, 16> operands{opening};
    for (const uint32_t column : columns) operands.push_back(join.column(column)[row]);
    out_.set_operands(join.jumps[row], operands);
  }
}

Value Joiner::bind(Op op, uint32_t slot, Simplifier::Operands operands) {
  const Instruction& origin = source_.instructions[slots_[slot].origin];
  out_.flags = origin.flags;
  out_.decorations = origin.decorations;
  return out_.append(op, slots_[slot].type, operands);
}

void Joiner::merge_fallthrough(SlotValues::Join& join) {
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
  out_.set_operands(join.jumps[0], delivered);
}

Value Joiner::without_idle_params(Value value) const {
  while (is_op(out_.body, value, Op::Param) && out_.body[value].immediate == kIdleParam)
    value = out_.definition(value).a;
  return value;
}

}  // namespace hlslc::ir
