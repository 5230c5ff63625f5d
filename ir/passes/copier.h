#pragma once

#include <utility>

#include "ir/builder.h"
#include "ir/passes/passes.h"

namespace hlslc::ir {

// Builds a pass's output from its input, and tracks what each input value has become.
class Copier : public Builder {
 public:
  Copier(Workspace& workspace, Body& input)
      : Builder(workspace.module, workspace.spare), source(input), copies(workspace.copies) {
    body.instructions.clear();
    body.operand_pool.clear();
    body.instructions.reserve(source.instructions.size());
    body.operand_pool.reserve(source.operand_pool.size());
    copies.assign(source.instructions.size(), Value{});
  }

  Body& source;
  std::vector<Value>& copies;

  uint32_t source_size() const { return static_cast<uint32_t>(source.instructions.size()); }
  Value copy_of(Value value) const { return value.is_instruction() ? copies[value.index()] : value; }
  Value copy_of_operand(const Instruction& instruction, uint32_t index) const {
    return copy_of(source.operand(instruction, index));
  }

  // Makes new instructions look as if they were part of this one.
  void adopt(const Instruction& instruction) {
    location = instruction.location;
    flags = instruction.flags;
    decorations = instruction.decorations;
  }

  // Copies an instruction, with `translate(operand, position)` for each operand.
  template <typename Translate>
  Value copy(uint32_t index, Translate&& translate) {
    const Instruction& instruction = source.instructions[index];
    const Value result = Value::instruction(static_cast<uint32_t>(body.instructions.size()));
    body.instructions.push_back(instruction);
    body.instructions.back().first_operand = static_cast<uint32_t>(body.operand_pool.size());
    for (uint32_t i = 0; i < instruction.operand_count; ++i) {
      body.operand_pool.push_back(translate(source.operand(instruction, i), i));
    }
    return copies[index] = result;
  }
  Value copy(uint32_t index) {
    return copy(index, [this](Value operand, uint32_t) { return copy_of(operand); });
  }

  // Replaces the input with the output.
  void finish() { std::swap(source, body); }
};

}  // namespace hlslc::ir
