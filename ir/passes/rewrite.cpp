#include <utility>

#include "ir/passes/rewriter.h"

namespace hlslc::ir {

Rewriter::Rewriter(Workspace& workspace, Body& source, Effort effort)
    : module_(workspace.module),
      source_(source),
      structure_(workspace.structure),
      copies_(workspace.copies),
      variables_(workspace, source, effort),
      slots_(variables_.slot_count()),
      out_(module_, workspace.spare, effort),
      keeps_one_return_(workspace.has_interlock) {
  workspace.structure.scan(source);
  if (copies_.size() < source.instructions.size()) copies_.resize(source.instructions.size());
  out_.body.instructions.clear();
  out_.body.operand_pool.clear();
  out_.body.instructions.reserve(source.instructions.size());
  out_.body.operand_pool.reserve(source.operand_pool.size());
}

bool Rewriter::run() {
  while (next_ != kNowhere) rewrite(next_++);
  std::swap(source_, out_.body);
  return wants_another_round_ || promoter_.could_split_more() || joiner_.left_duplicates();
}

void Rewriter::rewrite(uint32_t index) {
  const Instruction& instruction = source_.instructions[index];
  out_.adopt(instruction);
  switch (instruction.op) {
    case Op::Nop: return;
    case Op::Block: return open_block(index);
    case Op::If: return open_if(index);
    case Op::Switch: return open_switch(index);
    case Op::Loop: return open_loop(index);
    case Op::Exit:
    case Op::Continue: return jump(index);
    case Op::Fallthrough: return fall_through(index);
    case Op::Param:
    case Op::Result: copies_[index] = slots_[variables_.bound_slot(index)].value; return;
    case Op::Access:
      copies_[index] = promoter_.access(instruction, operand(instruction, 0), operand(instruction, 1));
      return;
    case Op::Load: copies_[index] = promoter_.load(instruction, operand(instruction, 0)); return;
    case Op::Store: return promoter_.store(instruction, operand(instruction, 0), operand(instruction, 1));
    case Op::Coherent: return make_coherent(module_, out_.body, copies_[index] = operand(instruction, 0));
    case Op::Variable:
      if (const uint32_t node = variables_.place(Value::instruction(index)).node) {
        copies_[index] = promoter_.declare(node);
        return;
      }
      [[fallthrough]];
    default: return rewrite_plain(index);
  }
}

void Rewriter::rewrite_plain(uint32_t index) {
  const Instruction& instruction = source_.instructions[index];
  const Op op = instruction.op;
  SmallVector<Value, 12> operands;
  for (const Value value : source_.operands(instruction)) operands.push_back(copy_of(value));
  const bool marks_unset_resource = op == Op::Precise && module_.types[instruction.type].kind == TypeKind::Resource;
  if (has_trait(op, trait::ReadsTexels)) {
    copies_[index] = out_.read_texels(op, instruction.type, operands, instruction.immediate);
  } else if (has_trait(op, trait::Pure) && !marks_unset_resource) {
    copies_[index] = out_.make(op, instruction.type, operands, instruction.immediate);
  } else {
    copies_[index] = out_.append(op, instruction.type, operands, instruction.immediate);
    if (has_trait(op, trait::Effects) && op != Op::DebugValue) out_.note_write();
    if (has_trait(op, trait::Terminator)) finish_region();
  }
}

bool rewrite(Workspace& workspace, Body& body, Effort effort) { return Rewriter(workspace, body, effort).run(); }

}  // namespace hlslc::ir
