#include <algorithm>

#include "ir/passes/copier.h"
#include "ir/passes/slice.h"

namespace hlslc::ir {
namespace {

bool is_marker(const Module& module, const Instruction& instruction) {
  return instruction.op == Op::Precise && module.types[instruction.type].kind != TypeKind::Resource;
}

class PrecisePropagator {
 public:
  explicit PrecisePropagator(Workspace& workspace)
      : workspace_(workspace),
        module_(workspace.module),
        is_all_exact_(module_.functions.size()),
        reaches_marker_(module_.functions.size()) {}

  void run(std::span<Function* const> functions) {
    for (uint32_t i = 0; i < module_.functions.size(); ++i) reaches_marker(i);
    for (uint32_t i = 0; i < module_.functions.size(); ++i) {
      if (module_.compilation.options.ieee_strict) make_all_exact(i);
    }
    for (Function* function : functions) {
      mark_slice(function->body);
      remove_markers(function->body);
    }
  }

 private:
  bool reaches_marker(uint32_t index) {
    if (!reaches_marker_[index]) {
      const std::vector<Instruction>& instructions = module_.functions[index].body.instructions;
      reaches_marker_[index] =
          std::any_of(instructions.begin(), instructions.end(), [&](const Instruction& instruction) {
            return is_marker(module_, instruction) ||
                   (instruction.op == Op::Call && reaches_marker(instruction.immediate));
          });
    }
    return *reaches_marker_[index];
  }

  // A function that is not inlined has one body for all callers, so if one needs it exact, all of it is.
  void make_all_exact(uint32_t index) {
    if (is_all_exact_[index]) return;
    is_all_exact_[index] = true;
    for (Instruction& instruction : module_.functions[index].body.instructions) {
      if (has_trait(instruction.op, trait::Arithmetic)) instruction.flags.exact = true;
      if (instruction.op == Op::Call) make_all_exact(instruction.immediate);
    }
  }

  void mark_slice(Body& body) {
    workspace_.structure.scan(body);
    Slice slice(body, workspace_.structure);
    for (const Instruction& instruction : body.instructions) {
      const bool feeds_callee = instruction.op == Op::Call && reaches_marker(instruction.immediate);
      if (feeds_callee || is_marker(module_, instruction)) slice.add(body.result(instruction));
    }
    for (Instruction& instruction : body.instructions) {
      if (!slice.contains(body.result(instruction).index())) continue;
      if (has_trait(instruction.op, trait::Arithmetic)) instruction.flags.exact = true;
      if (instruction.op == Op::Call) make_all_exact(instruction.immediate);
    }
  }

  void remove_markers(Body& body) {
    Copier out(workspace_, body);
    for (uint32_t i = 0; i < out.source_size(); ++i) {
      const Instruction& instruction = body.instructions[i];
      if (is_marker(module_, instruction)) {
        out.copies[i] = out.copy_of_operand(instruction, 0);
      } else {
        out.copy(i);
      }
    }
    out.finish();
  }

  Workspace& workspace_;
  Module& module_;
  std::vector<bool> is_all_exact_;                   // by function
  std::vector<std::optional<bool>> reaches_marker_;  // by function
};

}  // namespace

void propagate_precise(Workspace& workspace, std::span<Function* const> functions) {
  PrecisePropagator(workspace).run(functions);
}

}  // namespace hlslc::ir
