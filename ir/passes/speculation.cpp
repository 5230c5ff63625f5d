#include "ir/passes/speculation.h"

namespace hlslc::ir {
namespace {

// How many instructions both arms may hold together.
constexpr uint32_t kBudget = 8;
constexpr uint32_t kFlattenedBudget = 64;

// Whether a load may be speculated. Any descriptor but a single constant buffer may be unbound, and any run-time index
// may be out of range.
bool is_safe_to_load(const Module& module, const Body& body, Value pointer) {
  for (; is_op(body, pointer, Op::Access); pointer = body.operand(body[pointer], 0)) {
    if (!body.operand(body[pointer], 1).is_constant()) return false;
  }
  if (is_op(body, pointer, Op::BufferData)) {
    const Value handle = body.operand(body[pointer], 0);
    pointer = is_op(body, handle, Op::Load) ? body.operand(body[handle], 0) : Value{};
  }
  if (!pointer.is_global()) return false;
  const Global& global = module.globals[pointer.index()];
  if (global.space == Space::Descriptor && module.types[global.type].kind == TypeKind::Resource) {
    return module.types.resource_info(global.type).kind == ResourceKind::ConstantBuffer;
  }
  return global.space == Space::PushConstant || global.space == Space::Specialisation;
}

bool is_harmless(const Module& module, const Body& body, const Instruction& instruction) {
  const Op op = instruction.op;
  switch (op) {
    case Op::Divide:
    case Op::Remainder: return is_float(module.types[instruction.type].scalar);
    case Op::Access: return body.operand(instruction, 1).is_constant();
    case Op::BufferData: return true;
    case Op::Load: return is_safe_to_load(module, body, body.operand(instruction, 0));
    case Op::ExtractDynamic:
    case Op::InsertDynamic: return false;
    default: return has_trait(op, trait::Composite | trait::Arithmetic);
  }
}

}  // namespace

bool has_cheap_arms(const Module& module, const Body& body, Value opening) {
  const ControlHint hint = control_hint(body[opening].immediate);
  uint32_t budget = hint == ControlHint::Flatten ? kFlattenedBudget : hint == ControlHint::Branch ? 0 : kBudget;
  for (size_t i = opening.index() + 1; i < body.instructions.size(); ++i) {
    const Instruction& instruction = body.instructions[i];
    const Op op = instruction.op;
    const bool ends_arm = op == Op::Exit && body.operand(instruction, 0) == opening;
    if (op == Op::Nop || op == Op::DebugValue || op == Op::Else || ends_arm) continue;
    if (!is_harmless(module, body, instruction) || budget-- == 0) return false;
  }
  return true;
}

}  // namespace hlslc::ir
