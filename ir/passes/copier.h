#pragma once

#include <optional>
#include <utility>

#include "ir/builder.h"
#include "ir/passes/passes.h"
#include "support/small_vector.h"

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

  Value copy(uint32_t index) {
    return copies[index] =
               append_copy(source, source.instructions[index], [this](Value operand) { return copy_of(operand); });
  }

  // Copies the whole input through `replace(instruction, operands)`, which gives the instruction's new value, or
  // nothing to keep the instruction. The operands are already the output's, and `replace` may change them.
  template <typename Replace>
  void copy_all(Replace&& replace) {
    SmallVector<Value> operands;
    for (uint32_t i = 0; i < source_size(); ++i) {
      const Instruction& instruction = source.instructions[i];
      operands.clear();
      for (const Value operand : source.operands(instruction)) operands.push_back(copy_of(operand));
      adopt(instruction);
      const std::optional<Value> replacement = replace(instruction, std::span<Value>(operands));
      copies[i] = replacement ? *replacement : emit(instruction.op, instruction.type, operands, instruction.immediate);
    }
    finish();
  }

  // Replaces the input with the output.
  void finish() { std::swap(source, body); }
};

}  // namespace hlslc::ir
