#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "support/small_vector.h"

namespace hlslc::backend {

// A pointer as the value it starts from and the indices that follow.
struct AccessPath {
  ir::Value root;
  SmallVector<ir::Value> indices;
};

inline AccessPath access_path(const ir::Body& body, ir::Value pointer) {
  AccessPath path{pointer};
  while (path.root.is_instruction() && body[path.root].op == ir::Op::Access) {
    path.indices.push_back(body.operand(body[path.root], 1));
    path.root = body.operand(body[path.root], 0);
  }
  std::reverse(path.indices.begin(), path.indices.end());
  return path;
}

// Copies a body through `replace(builder, instruction, operands)`, which gives the instruction's new value, or
// nothing to have it copied. The operands are already those of the new body, and `replace` may change them.
template <typename Replace>
void rewrite(ir::Module& module, ir::Body& body, Replace&& replace) {
  const ir::Body old = std::exchange(body, {});
  ir::Builder builder(module, body);
  std::vector<ir::Value> new_values;
  new_values.reserve(old.instructions.size());
  SmallVector<ir::Value> operands;
  for (const ir::Instruction& instruction : old.instructions) {
    operands.clear();
    for (const ir::Value operand : old.operands(instruction)) {
      operands.push_back(operand.is_instruction() ? new_values[operand.index()] : operand);
    }
    builder.location = instruction.location;
    builder.flags = instruction.flags;
    builder.decorations = instruction.decorations;
    const std::optional<ir::Value> replacement = replace(builder, instruction, std::span<ir::Value>(operands));
    new_values.push_back(replacement ? *replacement
                                     : builder.emit(instruction.op, instruction.type, operands, instruction.immediate));
  }
}

}  // namespace hlslc::backend
