#include <algorithm>

#include "ir/passes/copier.h"

namespace hlslc::ir {
namespace {

// A guard is an `if` that may return. Each nests the rest of the function one level deeper, so beyond a few, one block
// with many exits is better.
constexpr uint32_t kMostGuards = 3;

class ReturnMerger : Copier {
 public:
  ReturnMerger(Workspace& workspace, Function& function)
      : Copier(workspace, function.body), structure_(workspace.structure), function_(function) {
    structure_.scan(source);
    returns_inside_.resize(source_size());
    for (uint32_t i = 0; i < source_size(); ++i) {
      if (source.instructions[i].op != Op::Return) continue;
      for (uint32_t at = structure_.parent(i); at != kNowhere && !returns_inside_[at]; at = structure_.parent(at)) {
        returns_inside_[at] = true;
      }
    }
  }

  void run() {
    uint32_t first = 0;
    while (source.instructions[first].op == Op::Parameter) copy(first++);
    adopt(source.instructions[first]);
    flags = {};
    if (function_.result_type) {
      if (function_.result_declaration) {
        flags.relaxed = module[function_.result_declaration].shape.minimum_precision;
      }
      result_ = variable(function_.result_type);
    }
    const Value block = emit(Op::Block, kVoid);
    if (!move_into_guards(first, block)) {
      body.instructions.resize(block.index() + 1);
      for (uint32_t i = first; i < source_size(); ++i) copy_or_leave(i, block);
    }
    emit(Op::End, kVoid, {block});
    if (result_) {
      emit(Op::Return, kVoid, {load(result_)});
    } else {
      emit(Op::Return, kVoid);
    }
    finish();
  }

 private:
  void copy_or_leave(uint32_t index, Value construct) {
    const Instruction& instruction = source.instructions[index];
    if (instruction.op != Op::Return) {
      copy(index);
      return;
    }
    adopt(instruction);
    if (result_) store(result_, copy_of_operand(instruction, 0));
    emit(Op::Exit, kVoid, {construct});
  }

  // Copies the code from `index` to the function's end into the open region of `construct`. The code after a guard
  // moves into the guard's arms, so a return only has to exit the innermost if. Fails if a return is inside another
  // kind of construct, or if more than loads and terminators would be duplicated.
  bool move_into_guards(uint32_t index, Value construct) {
    for (;; ++index) {
      const Instruction& instruction = source.instructions[index];
      const bool is_trivial = instruction.op == Op::Load || has_trait(instruction.op, trait::Terminator);
      if ((copies[index] && !is_trivial) || instruction.op == Op::Result) return false;
      if (instruction.op == Op::Exit) {
        index = structure_.end(source.operand(instruction, 0).index());
      } else if (has_trait(instruction.op, trait::Terminator)) {
        copy_or_leave(index, construct);
        return true;
      } else if (returns_inside_[index]) {
        return instruction.op == Op::If && ++guards_ <= kMostGuards && copy_guard(index, construct);
      } else if (has_trait(instruction.op, trait::Opens)) {
        if (!copy_construct(index)) return false;
      } else {
        copy(index);
      }
    }
  }

  bool copy_guard(uint32_t index, Value construct) {
    const Value guard = copy(index);
    if (!move_into_guards(index + 1, guard)) return false;
    emit(Op::Else, kVoid);
    if (!move_into_guards(structure_.region_end(index) + 1, guard)) return false;
    emit(Op::End, kVoid, {guard});
    emit(Op::Exit, kVoid, {construct});
    return true;
  }

  // Leaves `index` at the construct's end. Fails if the construct exits an enclosing guard, whose end has moved.
  bool copy_construct(uint32_t& index) {
    const uint32_t first = index;
    for (const uint32_t last = structure_.end(first); index < last; ++index) {
      const Instruction& instruction = source.instructions[index];
      if (instruction.op == Op::Exit && source.operand(instruction, 0).index() < first) return false;
      copy(index);
    }
    copy(index);
    return true;
  }

  Structure& structure_;
  const Function& function_;
  std::vector<bool> returns_inside_;  // by construct
  Value result_;
  uint32_t guards_ = 0;
};

}  // namespace

void merge_returns(Workspace& workspace, Function& function) {
  const std::vector<Instruction>& instructions = function.body.instructions;
  const auto first_return = std::find_if(instructions.begin(), instructions.end(),
                                         [](const Instruction& instruction) { return instruction.op == Op::Return; });
  if (first_return != instructions.end() - 1) ReturnMerger(workspace, function).run();
}

}  // namespace hlslc::ir
