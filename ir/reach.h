#pragma once

#include <vector>

#include "ir/module.h"

namespace hlslc::ir {

// A function and all that it calls, however indirectly.
inline std::vector<uint32_t> reachable_functions(const Module& module, uint32_t root) {
  std::vector<uint32_t> found{root};
  std::vector<bool> is_found(module.functions.size());
  is_found[root] = true;
  for (size_t next = 0; next < found.size(); ++next) {
    for (const Instruction& instruction : module.functions[found[next]].body.instructions) {
      if (instruction.op != Op::Call || is_found[instruction.immediate]) continue;
      is_found[instruction.immediate] = true;
      found.push_back(instruction.immediate);
    }
  }
  return found;
}

// For each global, whether the function or anything that it calls refers to it.
inline std::vector<bool> globals_used_by(const Module& module, uint32_t root) {
  std::vector<bool> used(module.globals.size());
  for (const uint32_t function : reachable_functions(module, root)) {
    const Body& body = module.functions[function].body;
    for (const Instruction& instruction : body.instructions) {
      for (const Value operand : body.operands(instruction)) {
        if (operand.is_global()) used[operand.index()] = true;
      }
    }
  }
  return used;
}

}  // namespace hlslc::ir
