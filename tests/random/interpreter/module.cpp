#include "tests/random/interpreter/module.h"

#include <algorithm>
#include <bit>

#include "backend/spirv/reader.h"
#include "tests/random/bits.h"

namespace hlslc::testing::interpreter {

Module::Module(std::span<const uint32_t> words) : types(words[3]), ids(words[3]) {
  uint32_t label = 0;
  for (const auto [opcode, all_operands] : backend::SpirvReader(words)) {
    const auto op = static_cast<spv::Op>(opcode);
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    const Instruction instruction{op, has_result ? all_operands[has_type] : 0,
                                  all_operands.subspan(size_t{has_result} + has_type)};
    Id& id = ids[instruction.result];
    id.position = static_cast<uint32_t>(code.size());
    if (has_type) {
      id.type = all_operands[0];
      id.first_register = add_registers(types[id.type].size);
    }
    if (op == spv::OpEntryPoint) entry_point = all_operands[1];
    if (op == spv::OpExecutionMode && all_operands[1] == spv::ExecutionModeLocalSize) {
      invocation_count = all_operands[2] * all_operands[3] * all_operands[4];
    }
    if (op == spv::OpDecorate || op == spv::OpMemberDecorate) decorate(instruction);
    if (op >= spv::OpTypeVoid && op <= spv::OpTypeFunction) declare_type(instruction);
    if (op >= spv::OpConstantTrue && op <= spv::OpConstantNull) define_constant(instruction);
    if (op == spv::OpVariable) declare_variable(instruction);
    if (op == spv::OpLabel) label = instruction.result;
    if (op == spv::OpLoopMerge) ids[label].loop_merge = all_operands[0];
    const bool is_debug = op == spv::OpLine || op == spv::OpNoLine || (op == spv::OpExtInst && !types[id.type].size);
    if (op == spv::OpFunction || (!code.empty() && !is_debug)) code.push_back(instruction);
  }
}

uint32_t Module::add_registers(uint32_t count) {
  registers.resize(registers.size() + count, kGarbage);
  return static_cast<uint32_t>(registers.size()) - count;
}

void Module::decorate(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  Type& type = types[operands[0]];
  if (instruction.op == spv::OpMemberDecorate) {
    if (type.members.size() <= operands[1]) type.members.resize(operands[1] + 1);
    Member& member = type.members[operands[1]];
    if (operands[2] == spv::DecorationOffset) member.offset = operands[3];
    if (operands[2] == spv::DecorationMatrixStride) member.matrix_stride = static_cast<uint8_t>(operands[3]);
    if (operands[2] == spv::DecorationRowMajor) member.is_row_major = true;
    return;
  }
  Id& id = ids[operands[0]];
  switch (operands[1]) {
    case spv::DecorationArrayStride: type.array_stride = operands[2]; break;
    case spv::DecorationBlock:
    case spv::DecorationBufferBlock: type.is_block = true; break;
    case spv::DecorationBinding: id.binding = operands[2]; break;
    case spv::DecorationBuiltIn: id.built_in = static_cast<spv::BuiltIn>(operands[2]); break;
    case spv::DecorationNonUniform: id.is_non_uniform = true; break;
    default: break;
  }
}

void Module::declare_type(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  Type& type = types[instruction.result];
  type.kind = instruction.op;
  switch (type.kind) {
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      type.size = 1;
      type.bits = type.kind == spv::OpTypeBool ? 1 : operands[0];
      break;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeArray:
      type.element = operands[0];
      type.count = type.kind == spv::OpTypeArray ? static_cast<uint32_t>(registers[ids[operands[1]].first_register])
                                                 : operands[1];
      type.size = type.count * types[type.element].size;
      type.bits = types[type.element].bits;
      break;
    case spv::OpTypeRuntimeArray:
      type.element = operands[0];
      type.count = UINT16_MAX;
      break;
    case spv::OpTypeStruct:
      type.count = static_cast<uint32_t>(operands.size());
      type.members.resize(type.count);
      for (uint32_t i = 0; i < type.count; ++i) {
        type.members[i].type = operands[i];
        type.members[i].first_scalar = type.size;
        type.size += types[operands[i]].size;
      }
      break;
    case spv::OpTypePointer:
      type.size = 1;
      type.element = operands[1];
      break;
    default: break;
  }
}

void Module::define_constant(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  const Type& type = type_of(instruction.result);
  Word* value = &registers[ids[instruction.result].first_register];
  if (instruction.op == spv::OpConstant) {
    *value = zero_extend(operands[0] | Word{operands.back()} << 32, type.bits);
  } else if (instruction.op == spv::OpConstantComposite) {
    for (const uint32_t part : operands) {
      value = std::copy_n(&registers[ids[part].first_register], type_of(part).size, value);
    }
  } else {
    std::fill_n(value, type.size, instruction.op == spv::OpConstantTrue);
  }
}

// A descriptor's pointer is set when its buffer is known.
void Module::declare_variable(const Instruction& instruction) {
  const uint32_t storage = instruction.operands[0];
  const uint32_t size = types[type_of(instruction.result).element].size;
  Pointer pointer;
  if (storage == spv::StorageClassUniform || storage == spv::StorageClassStorageBuffer) {
    descriptors.push_back(instruction.result);
  } else if (storage == spv::StorageClassWorkgroup) {
    pointer = {workgroup_scalars, Pointer::kWorkgroup};
    workgroup_scalars += size;
  } else {
    pointer = {add_registers(size)};
    if (storage == spv::StorageClassInput) inputs.push_back(instruction.result);
    if (instruction.operands.size() > 1) {
      std::copy_n(&registers[ids[instruction.operands[1]].first_register], size, &registers[pointer.offset]);
    }
  }
  registers[ids[instruction.result].first_register] = std::bit_cast<Word>(pointer);
}

}  // namespace hlslc::testing::interpreter
