#pragma once

#include "ir/passes/simplifier.h"
#include "ir/passes/slot_values.h"
#include "ir/passes/variable_tree.h"

namespace hlslc::ir {

// The part of `rewrite` that promotes variables to SSA: loads and stores become reads and writes of slots.
// `instruction` is from the input, and the other arguments are its operands' values in the output.
class Promoter {
 public:
  Promoter(const Body& source, const VariableTree& variables, SlotValues& slots, Simplifier& out)
      : module_(out.module),
        source_(source),
        variables_(variables),
        slots_(slots),
        out_(out),
        describes_variables_(module_.compilation.options.debug.variables) {}

  // Gives the variable's storage, if it keeps any.
  Value declare(uint32_t node);
  Value access(const Instruction& instruction, Value pointer, Value member);
  Value load(const Instruction& instruction, Value pointer);
  void store(const Instruction& instruction, Value pointer, Value value);

  // Whether an index into a variable in memory has become constant, so that another rewrite could split it.
  bool could_split_more() const { return could_split_more_; }

 private:
  uint32_t count_members(const VariableTree::Node& node);
  Value load_node(uint32_t node);
  Value load_known_memory(Value pointer, uint32_t slot);
  Value load_gathered(Value contents, std::span<const Value> path);
  Value pick(std::span<const Value> elements, Value index, uint32_t depth);
  Value read_only_copy(Value contents, uint32_t slot);
  void store_node(uint32_t node, Value value);
  void store_to_memory(Value pointer, Value value);
  void describe_store(uint32_t node, Value value);

  Module& module_;
  const Body& source_;
  const VariableTree& variables_;
  SlotValues& slots_;
  Simplifier& out_;
  uint64_t copied_members_ = 0;
  bool could_split_more_ = false;
  const bool describes_variables_;
};

}  // namespace hlslc::ir
