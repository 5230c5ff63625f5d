#include "ir/passes/copier.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

// A load and the extracts under it form a tree. If a node is used only by extracts, its members are loaded instead of
// it. The new loads take the old one's position, so no store can come between.
class LoadNarrower {
 public:
  LoadNarrower(Workspace& workspace, Body& body, bool only_resources)
      : workspace_(workspace), types_(workspace.module.types), body_(body), only_resources_(only_resources) {}

  bool run() {
    if (!find_trees()) return false;
    Copier out(workspace_, body_);
    for (uint32_t i = 0; i < out.source_size(); ++i) {
      const Instruction& instruction = body_.instructions[i];
      if (instruction.op == Op::Load && has_narrowed_members(i)) {
        load_tree(out, i, out.copy_of_operand(instruction, 0));
      } else if (!is_replaced(i) && !describes_lost_value(out, instruction)) {
        out.copy(i);
      }
    }
    out.finish();
    return true;
  }

 private:
  struct Node {
    uint32_t first_member = kNowhere;  // an extract of it
    uint32_t next_member = kNowhere;
    bool is_loaded = false;  // it is a load, or an extract from one at any depth
    bool is_used_whole = false;
    bool is_replaced = false;
  };

  bool find_trees() {
    const auto size = static_cast<uint32_t>(body_.instructions.size());
    for (uint32_t i = 0; i < size; ++i) {
      const Instruction& instruction = body_.instructions[i];
      if (instruction.op != Op::Extract) continue;
      const Value whole = body_.operand(instruction, 0);
      const bool is_member = whole.is_instruction() && !nodes_.empty() && nodes_[whole.index()].is_loaded;
      if (!is_member && !is_op(body_, whole, Op::Load)) continue;
      nodes_.resize(size);
      nodes_[i].is_loaded = true;
      nodes_[i].next_member = std::exchange(nodes_[whole.index()].first_member, i);
    }
    if (nodes_.empty()) return false;
    for (const Instruction& instruction : body_.instructions) {
      if (instruction.op == Op::Extract || instruction.op == Op::DebugValue) continue;
      for (const Value operand : body_.operands(instruction)) {
        if (operand.is_instruction()) nodes_[operand.index()].is_used_whole = true;
      }
    }
    for (uint32_t i = 0; i < size; ++i) {
      if (body_.instructions[i].op == Op::Load && has_narrowed_members(i)) return true;
    }
    return false;
  }

  bool has_narrowed_members(uint32_t index) const {
    const Node& node = nodes_[index];
    if (node.first_member == kNowhere) return false;
    const Instruction& instruction = body_.instructions[index];
    if (types_.contains_resource(instruction.type)) return true;
    if (only_resources_ || node.is_used_whole) return false;
    if (types_[instruction.type].kind > TypeKind::Matrix) return true;
    // Narrow a vector or matrix only if one member is used and the load already has an access chain to extend.
    if (nodes_[node.first_member].next_member != kNowhere) return false;
    if (instruction.op == Op::Extract) return true;
    const Value pointer = body_.operand(instruction, 0);
    const Value root = pointer_root(body_, pointer);
    return pointer != root && !(root.is_global() && workspace_.module.globals[root.index()].space == Space::Input);
  }

  bool is_replaced(uint32_t index) const { return nodes_[index].is_replaced; }

  bool describes_lost_value(const Copier& out, const Instruction& instruction) const {
    return instruction.op == Op::DebugValue && !out.copy_of_operand(instruction, 0);
  }

  void load_tree(Copier& out, uint32_t index, Value pointer) {
    nodes_[index].is_replaced = true;
    const bool narrows = has_narrowed_members(index);
    out.adopt(body_.instructions[index]);
    if (!narrows || nodes_[index].is_used_whole) out.copies[index] = out.load(pointer);
    if (!narrows) return;
    SmallVector<uint32_t, 16> members;
    for (uint32_t member = nodes_[index].first_member; member != kNowhere; member = nodes_[member].next_member) {
      members.push_back(member);
    }
    for (; !members.empty(); members.pop_back()) {
      load_tree(out, members.back(), out.access(pointer, body_.instructions[members.back()].immediate));
    }
  }

  Workspace& workspace_;
  const TypeTable& types_;
  Body& body_;
  const bool only_resources_;
  std::vector<Node> nodes_;  // by instruction
};

}  // namespace

bool narrow_loads(Workspace& workspace, Body& body, bool only_resources) {
  return LoadNarrower(workspace, body, only_resources).run();
}

}  // namespace hlslc::ir
