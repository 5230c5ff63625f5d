#pragma once

#include <span>
#include <vector>

#include "ir/passes/passes.h"

namespace hlslc::ir {

// Scalar replacement: splits each variable of a body into a tree of members. Every leaf has a slot, which holds its
// value during a rewrite. Params and results have slots too, so one mechanism merges values wherever control flow
// joins.
class VariableTree {
 public:
  struct Node {
    Type type;
    uint32_t variable;  // the instruction that declares it
    uint32_t root;
    uint32_t first_child = 0;  // zero for a leaf
    uint32_t first_slot = 0;   // its leaves' slots are consecutive; below a leaf, that leaf's slot
    uint32_t slot_count = 0;
    uint32_t tree_size = 1;  // of a root
    bool in_memory = false;  // it is indexed at run time or its address is taken, or it lies in such a leaf
    bool is_inside = false;  // it lies below a leaf
    bool untracked = false;  // of a root: its memory may change by other means than a store
  };

  // The node that a pointer leads to. With `is_partial`, it points inside the node, at a lane or a run-time index.
  struct Place {
    uint32_t node : 31 = 0;  // zero if it leads to no variable
    uint32_t is_partial : 1 = false;
  };

  struct Write {
    uint32_t instruction;
    uint32_t node;
  };

  VariableTree(Workspace& workspace, const Body& body, Effort effort);

  Place place(Value pointer) const {
    if (!pointer.is_instruction()) return {};
    const uint32_t packed = by_instruction_[pointer.index()];
    return {packed >> 1, packed & 1};
  }
  const Node& operator[](uint32_t node) const { return nodes_[node]; }
  // The slot of a param or result.
  uint32_t bound_slot(uint32_t instruction) const { return by_instruction_[instruction]; }
  uint32_t slot_count() const { return slot_count_; }
  // The stores to variables that lie between two instructions.
  std::span<const Write> writes(uint32_t first, uint32_t last) const;

 private:
  uint32_t scan(bool promotes_all, const std::vector<bool>& is_left_in_memory);
  // By instruction, or empty if there are none. In crowded_variables.cpp.
  std::vector<bool> find_crowded_variables() const;
  void add_variable(uint32_t index, bool promotes_all);
  void add_access(uint32_t index);
  bool split(uint32_t node);
  void assign_slots(uint32_t node);
  void mark_inside(uint32_t node, uint32_t slot);

  const TypeTable& types_;
  const ConstantTable& constants_;
  const Body& body_;
  std::vector<uint32_t>& by_instruction_;
  std::vector<Node> nodes_;
  std::vector<Write> writes_;
  uint32_t slot_count_ = 0;
  uint32_t variable_slot_count_ = 0;
};

}  // namespace hlslc::ir
