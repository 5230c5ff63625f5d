#include "ir/passes/variable_tree.h"

#include <algorithm>

#include "ir/passes/bounds.h"

namespace hlslc::ir {
namespace {

bool holds_ray_query(const TypeTable& types, Type type, uint32_t& budget) {
  type = types.without_arrays(type);
  if (types[type].kind != TypeKind::Struct) return types[type].kind == TypeKind::RayQuery;
  for (const Field& field : types.fields(type)) {
    if (budget && (--budget, holds_ray_query(types, field.type, budget))) return true;
  }
  return false;
}

}  // namespace

VariableTree::VariableTree(Workspace& workspace, const Body& body, Effort effort)
    : types_(workspace.module.types),
      constants_(workspace.module.constants),
      body_(body),
      by_instruction_(workspace.notes) {
  const bool promotes_all = effort >= Effort::Constants;
  const uint64_t jump_count = scan(promotes_all, {});
  // Each slot needs at most one phi operand for each jump.
  if (!promotes_all || workspace.promotes_crowded_variables ||
      jump_count * variable_slot_count_ <= limit::kCrowdedPhiOperands)
    return;
  if (const std::vector<bool> is_crowded = find_crowded_variables(); !is_crowded.empty()) {
    scan(true, is_crowded);
    workspace.has_crowded_variables = true;
  }
}

// Builds the trees, and returns the number of jumps.
uint32_t VariableTree::scan(bool promotes_all, const std::vector<bool>& is_left_in_memory) {
  const Body& body = body_;
  const auto size = static_cast<uint32_t>(body.instructions.size());
  by_instruction_.assign(size, 0);
  nodes_.assign(1, {});
  writes_.clear();
  slot_count_ = 0;
  uint32_t jump_count = 0;
  for (uint32_t i = 0; i < size; ++i) {
    const Instruction& instruction = body.instructions[i];
    switch (instruction.op) {
      case Op::Variable: add_variable(i, promotes_all && (is_left_in_memory.empty() || !is_left_in_memory[i])); break;
      case Op::Exit:
      case Op::Fallthrough:
      case Op::Continue: ++jump_count; break;
      case Op::Access: add_access(i); break;
      case Op::Param:
      case Op::Result: by_instruction_[i] = slot_count_++; break;
      case Op::Store:
        if (const uint32_t node = place(body.operand(instruction, 0)).node) writes_.push_back({i, node});
        break;
      default:
        if (!has_trait(instruction.op, trait::Effects)) break;
        for (const Value operand : body.operands(instruction)) {
          const bool is_pointer = is_op(body, operand, Op::Variable) || is_op(body, operand, Op::Access);
          if (const uint32_t node = is_pointer ? place(operand).node : 0) {
            nodes_[node].in_memory = true;
            nodes_[nodes_[node].root].untracked = true;
          }
        }
    }
  }
  const uint32_t bound_slot_count = slot_count_;
  const auto count = static_cast<uint32_t>(nodes_.size());
  for (uint32_t node = 1; node < count; ++node) {
    if (nodes_[node].root == node) assign_slots(node);
  }
  variable_slot_count_ = slot_count_ - bound_slot_count;
  return jump_count;
}

void VariableTree::add_variable(uint32_t index, bool promotes_all) {
  const Type type = types_[body_.instructions[index].type].element;
  uint32_t budget = limit::kSplitNodesPerVariable;
  if (!promotes_all && !types_.contains_resource(type) && !holds_ray_query(types_, type, budget)) return;
  const auto node = static_cast<uint32_t>(nodes_.size());
  nodes_.push_back({type, index, node});
  by_instruction_[index] = node << 1;
}

void VariableTree::add_access(uint32_t index) {
  const Instruction& access = body_.instructions[index];
  const Place base = place(body_.operand(access, 0));
  if (!base.node) return;
  by_instruction_[index] = uint32_t{base.node} << 1 | 1;
  const TypeInfo info = types_[nodes_[base.node].type];
  if (base.is_partial || info.kind == TypeKind::Vector) return;
  const Value member = body_.operand(access, 1);
  if (member.is_constant() && constants_[member].bits < info.count && split(base.node)) {
    by_instruction_[index] = (nodes_[base.node].first_child + static_cast<uint32_t>(constants_[member].bits)) << 1;
  } else {
    nodes_[base.node].in_memory = true;
  }
}

bool VariableTree::split(uint32_t node) {
  const Node parent = nodes_[node];
  if (parent.first_child) return true;
  const uint32_t count = types_[parent.type].count;
  if (types_.specialised_length(parent.type)) return false;
  uint32_t& tree_size = nodes_[parent.root].tree_size;
  if (parent.in_memory || !count || count > limit::kSplitMembers || tree_size > limit::kSplitNodesPerVariable)
    return false;
  tree_size += count;
  nodes_[node].first_child = static_cast<uint32_t>(nodes_.size());
  for (uint32_t i = 0; i < count; ++i) nodes_.push_back({types_.member(parent.type, i), parent.variable, parent.root});
  return true;
}

// Structs are always split. Arrays and matrices are split only where the code indexes them by constants.
void VariableTree::assign_slots(uint32_t node) {
  const TypeInfo info = types_[nodes_[node].type];
  if (info.kind == TypeKind::Struct) split(node);
  nodes_[node].first_slot = slot_count_;
  const uint32_t first_child = nodes_[node].first_child;
  if (first_child && !nodes_[node].in_memory) {
    for (uint32_t i = 0; i < info.count; ++i) assign_slots(first_child + i);
  } else {
    for (uint32_t i = 0; first_child && i < info.count; ++i) mark_inside(first_child + i, slot_count_);
    nodes_[node].first_child = 0;
    ++slot_count_;
  }
  nodes_[node].slot_count = slot_count_ - nodes_[node].first_slot;
}

void VariableTree::mark_inside(uint32_t node, uint32_t slot) {
  Node& inside = nodes_[node];
  inside.in_memory = inside.is_inside = true;
  inside.first_slot = slot;
  inside.slot_count = 1;
  for (uint32_t i = 0; inside.first_child && i < types_[inside.type].count; ++i)
    mark_inside(inside.first_child + i, slot);
  inside.first_child = 0;
}

std::span<const VariableTree::Write> VariableTree::writes(uint32_t first, uint32_t last) const {
  const auto is_before = [](const Write& write, uint32_t index) { return write.instruction < index; };
  const auto begin = std::lower_bound(writes_.begin(), writes_.end(), first, is_before);
  return {begin, std::lower_bound(begin, writes_.end(), last, is_before)};
}

}  // namespace hlslc::ir
