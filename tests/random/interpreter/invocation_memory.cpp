// Pointers, loads, stores and atomics.

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "tests/random/bits.h"
#include "tests/random/interpreter/arithmetic.h"
#include "tests/random/interpreter/invocation.h"

namespace hlslc::testing::interpreter {
namespace {

// Each scalar of a workgroup variable has a whole word to itself.
uint32_t byte_offset(Pointer pointer) {
  return pointer.memory == Pointer::kWorkgroup ? pointer.offset * uint32_t{sizeof(Word)} : pointer.offset;
}

uint32_t byte_stride(Pointer pointer, const Type& type) {
  switch (type.kind) {
    case spv::OpTypeVector: return pointer.is_row_major ? pointer.matrix_stride : type.bits / 8;
    case spv::OpTypeMatrix: return pointer.is_row_major ? type.bits / 8 : pointer.matrix_stride;
    default: return type.array_stride;
  }
}

}  // namespace

// Moves the pointer to a member or element, and returns its type.
const Type& Invocation::step_into(Pointer& pointer, const Type& type, Word index) const {
  const bool is_buffer = pointer.memory >= Pointer::kFirstBuffer;
  if (type.kind == spv::OpTypeStruct) {
    const Member& member = type.members[index];
    pointer.offset += is_buffer ? member.offset : member.first_scalar;
    pointer.matrix_stride = member.matrix_stride;
    pointer.is_row_major = member.is_row_major;
    return module_.types[member.type];
  }
  const Type& element = module_.types[type.element];
  if (index >= type.count) {
    pointer.memory = Pointer::kOutOfBounds;
  } else if (element.is_block) {
    pointer.memory = static_cast<uint8_t>(pointer.memory + index);
    pointer.is_in_descriptor_array = true;
  } else {
    pointer.offset += static_cast<uint32_t>(index) * (is_buffer ? byte_stride(pointer, type) : element.size);
  }
  return element;
}

void Invocation::access_chain(const Instruction& instruction) {
  auto pointer = std::bit_cast<Pointer>(scalar(instruction.operands[0]));
  const Type* type = &module_.types[module_.type_of(instruction.operands[0]).element];
  for (const uint32_t index : instruction.operands.subspan(1)) type = &step_into(pointer, *type, scalar(index));
  scalar(instruction.result) = std::bit_cast<Word>(pointer);
}

Pointer Invocation::checked_pointer(uint32_t id) {
  const auto pointer = std::bit_cast<Pointer>(scalar(id));
  if (pointer.memory == Pointer::kOutOfBounds) throw std::runtime_error("an index is out of bounds");
  if (pointer.is_in_descriptor_array && !module_.ids[id].is_non_uniform &&
      shared_.uniform_descriptors.emplace(instance(), pointer.memory).first->second != pointer.memory) {
    throw std::runtime_error("a descriptor varies between invocations without NonUniform");
  }
  return pointer;
}

void Invocation::transfer(Pointer pointer, const Type& type, Word* scalars, bool is_store) {
  if (pointer.memory == Pointer::kRegisters) {
    Word* variable = &registers_[pointer.offset];
    std::copy_n(is_store ? scalars : variable, type.size, is_store ? variable : scalars);
    return;
  }
  for (uint32_t i = 0; i < type.count; ++i) {
    Pointer inner = pointer;
    const Type& part = step_into(inner, type, i);
    transfer(inner, part, scalars, is_store);
    scalars += part.size;
  }
  if (type.count) return;
  SharedMemory& memory = shared_.memories[pointer.memory];
  const uint32_t size = (type.bits + 7) / 8;
  if (is_store) {
    memory.store(index_, byte_offset(pointer), size, *scalars);
  } else {
    *scalars = zero_extend(memory.load(index_, byte_offset(pointer), size), type.bits);
  }
}

void Invocation::atomic(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  const Pointer pointer = checked_pointer(operands[0]);
  const uint32_t bits = module_.type_of(instruction.result).bits;
  SharedMemory& memory = shared_.memories[pointer.memory];
  const Word old = memory.load_atomically(byte_offset(pointer), bits / 8);
  Word updated = old;
  if (instruction.op == spv::OpAtomicCompareExchange) {
    if (old == scalar(operands[5])) updated = scalar(operands[4]);
  } else if (instruction.op != spv::OpAtomicLoad) {
    updated = combine(instruction.op, old, scalar(operands.back()), bits);
  }
  memory.store_atomically(index_, byte_offset(pointer), bits / 8, updated);
  scalar(instruction.result) = old;
}

}  // namespace hlslc::testing::interpreter
