#include "ir/passes/passes.h"
#include "ir/passes/slice.h"
#include "support/small_vector.h"

namespace hlslc::ir {
namespace {

constexpr uint32_t kLoadOffset = 4;

bool is_variable_operand(const Body& body, const Instruction& instruction, uint32_t index) {
  return index < instruction.operand_count && body.operand(instruction, index).is_instruction();
}

// The operands, as a mask, that must be constants.
uint64_t required_constants(const Module& module, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Sample: return uint64_t{1} << sample_operand::kOffset;
    case Op::ImageLoad: return uint64_t{1} << kLoadOffset;
    case Op::ControlBarrier:
    case Op::MemoryBarrier:
    case Op::ReadClock: return ~uint64_t{0};
    case Op::Spirv:
      return instruction.immediate < module.spirv_instructions.size()
                 ? module.spirv_instructions[instruction.immediate].literal_mask
                 : 0;
    default: return 0;
  }
}

// Whether the back end needs this op's operands traced through variables, either to emit it at all or to avoid an extra
// capability.
bool needs_promotion(const Body& body, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::Gather: return is_variable_operand(body, instruction, kGatherOffset);
    case Op::QuadBroadcast: return is_variable_operand(body, instruction, 1);
    case Op::InterpolateAtCentroid:
    case Op::InterpolateAtSample:
    case Op::InterpolateAtOffset:
    case Op::AttributeAtVertex:
    case Op::Spirv: return true;
    default: return false;
  }
}

}  // namespace

ConstantNeeds request_constants(Workspace& workspace, Body& body, bool may_mark_loops) {
  ConstantNeeds needs;
  SmallVector<Value> required;
  for (const Instruction& instruction : body.instructions) {
    if (has_trait(instruction.op, trait::Carries | trait::Arithmetic)) continue;
    needs.unmet = needs.unmet || needs_promotion(body, instruction);
    const uint64_t mask = required_constants(workspace.module, instruction);
    for (uint32_t i = 0; i < instruction.operand_count && i < 64; ++i) {
      if ((mask >> i & 1) && is_variable_operand(body, instruction, i))
        required.push_back(body.operand(instruction, i));
    }
  }
  if (required.empty()) return needs;
  needs.unmet = true;
  if (!may_mark_loops) return needs;
  workspace.structure.scan(body);
  Slice slice(body, workspace.structure);
  for (const Value value : required) slice.add(value);
  for (Instruction& loop : body.instructions) {
    if (loop.op != Op::Loop || control_hint(loop.immediate) == ControlHint::Unroll) continue;
    // The operand may be in a branch that a postponed loop's counter rules out.
    if (control_hint(loop.immediate) != ControlHint::DriverUnroll && !slice.contains(body.result(loop).index()))
      continue;
    loop.immediate = loop_immediate(ControlHint::Unroll, 0);
    needs.marked_loops = true;
  }
  return needs;
}

}  // namespace hlslc::ir
