#include <algorithm>

#include "ir/passes/copier.h"
#include "support/messages/optimise.h"

namespace hlslc::ir {
namespace {

bool is_query(const TypeTable& types, Type type) {
  return types[types.without_arrays(type)].kind == TypeKind::RayQuery;
}

// In Direct3D a RayQuery is a handle, but in Vulkan it is an object that cannot be loaded or stored. So a loaded query
// is replaced by its pointer, and a variable that is assigned a query becomes an alias of that pointer.
class QueryMerger : Copier {
 public:
  QueryMerger(Workspace& workspace, Body& input) : Copier(workspace, input), structure_(workspace.structure) {
    workspace.structure.scan(source);
  }

  void run() {
    uint32_t first = 0;
    while (source.instructions[first].op == Op::Parameter) copy(first++);
    // Hoist query variables, since an alias may be used outside the region that declares its original.
    for (uint32_t i = first; i < source_size(); ++i) {
      const Instruction& instruction = source.instructions[i];
      if (instruction.op == Op::Variable && is_query(module.types, module.types[instruction.type].element)) copy(i);
    }
    for (uint32_t i = first; i < source_size(); ++i) {
      if (!copies[i]) translate(i);
    }
    finish();
  }

 private:
  bool is_query_value(Value value) const { return value && is_query(module.types, module.type_of(source, value)); }

  void translate(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    location = instruction.location;
    if (is_query(module.types, instruction.type)) {
      copies[index] = origin_of(index);
    } else if (instruction.op == Op::Store && is_query_value(source.operand(instruction, 1))) {
      assign(index);
    } else if (instruction.op == Op::Exit) {
      copy_exit(instruction);
    } else {
      copies[index] = append_copy(source, source.instructions[index], [this](Value operand) {
        if (is_query_value(operand)) refuse();
        return copy_of(operand);
      });
    }
  }

  Value origin_of(uint32_t index) {
    const Instruction& instruction = source.instructions[index];
    Value origin;
    if (instruction.op == Op::Load) origin = copy_of_operand(instruction, 0);
    if (instruction.op == Op::Result) {
      structure_.for_each_delivery(source, index, [&](uint32_t, Value value) {
        if (value.is_constant()) return;
        if (origin && origin != copy_of(value)) refuse();
        origin = copy_of(value);
        if (is_op(body, origin, Op::Access)) refuse();
      });
    }
    if (!origin) refuse();
    return origin;
  }

  // Aliasing is valid only if the assignment is unconditional, so it must be in the region that declares the variable.
  void assign(uint32_t index) {
    const Value target = source.operand(source.instructions[index], 0);
    const Value origin = copy_of_operand(source.instructions[index], 1);
    if (origin.is_constant() || copy_of(target) == origin) return;
    if (!is_op(source, target, Op::Variable) || structure_.parent(target.index()) != structure_.parent(index)) refuse();
    copies[target.index()] = origin;
  }

  void copy_exit(Instruction exit) {
    const std::span<const Value> operands = source.operands(exit);
    exit.first_operand = static_cast<uint32_t>(body.operand_pool.size());
    for (const Value operand : operands) {
      if (!is_query_value(operand)) body.operand_pool.push_back(copy_of(operand));
    }
    exit.operand_count = static_cast<uint32_t>(body.operand_pool.size()) - exit.first_operand;
    body.instructions.push_back(exit);
  }

  [[noreturn]] void refuse() const { module.compilation.diagnostics.fatal(location, msg::query_chosen_at_run_time); }

  const Structure& structure_;
};

}  // namespace

bool merge_queries(Workspace& workspace, Body& body) {
  const bool has_copies = std::ranges::any_of(body.instructions, [&](const Instruction& instruction) {
    return instruction.op == Op::Load && is_query(workspace.module.types, instruction.type);
  });
  if (has_copies) QueryMerger(workspace, body).run();
  return has_copies;
}

}  // namespace hlslc::ir
