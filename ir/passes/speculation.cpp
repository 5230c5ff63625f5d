#include "ir/passes/speculation.h"

namespace hlslc::ir {
namespace {

// How many lanes both arms may compute together. A driver can flatten more where that suits its device, but it cannot
// bring a branch back.
constexpr uint32_t kBudget = 4;
constexpr uint32_t kFlattenedBudget = 256;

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

uint32_t computed_lanes(const Module& module, const Instruction& instruction) {
  if (!has_trait(instruction.op, trait::Arithmetic)) return 0;
  const TypeInfo info = module.types[instruction.type];
  return info.kind == TypeKind::Matrix ? 4 * info.count : std::max(info.count, 1U);
}

}  // namespace

bool has_cheap_arms(const Module& module, const Body& body, Value opening) {
  const ControlHint hint = control_hint(body[opening].immediate);
  const uint32_t budget = hint == ControlHint::Flatten ? kFlattenedBudget : hint == ControlHint::Branch ? 0 : kBudget;
  uint32_t lanes = 0;
  uint32_t count = 0;
  for (size_t i = opening.index() + 1; i < body.instructions.size(); ++i) {
    const Instruction& instruction = body.instructions[i];
    const Op op = instruction.op;
    const bool ends_arm = op == Op::Exit && body.operand(instruction, 0) == opening;
    if (op == Op::Nop || op == Op::DebugValue || op == Op::Else || ends_arm) continue;
    lanes += computed_lanes(module, instruction);
    if (!is_harmless(module, body, instruction) || lanes > budget || ++count > 2 * budget) return false;
  }
  return true;
}

}  // namespace hlslc::ir
