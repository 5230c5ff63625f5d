// Atomics. Some need a view of their buffer: a second variable on the same binding, with another element type.

#include "backend/emit/function_emitter.h"
#include "ir/fold.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Op;
using ir::Scalar;
using ir::Type;

// The place of a ByteAddressBuffer's 64-bit word, given the place of its low 32 bits.
uint32_t FunctionEmitter::wide_place(uint32_t word, Type type) {
  const Place low = places_[word];
  const uint32_t block = same_element_in(variables_.view(*low.variable, type), places_[low.parent].parent);
  const uint32_t array = member_place(block, types_.uint32(0), module_.types.array(type, 0), 0);
  return member_place(array, result(spv::OpShiftRightLogical, ir::kUint, {low.index, types_.uint32(1)}), type, 0);
}

// The same place in a view of its buffer where floats are uints, since SPIR-V compares and exchanges only integers.
uint32_t FunctionEmitter::place_in_bits_view(uint32_t index) {
  const Place place = places_[index];
  const Type resource = module_.types.without_arrays(place.variable->type);
  const Type element = types_.with_floats_as_bits(module_.types[resource].element);
  if (places_[place.parent].type == resource) {
    const uint32_t block = same_element_in(variables_.view(*place.variable, element), place.parent);
    return member_place(block, place.index, module_.types.array(element, 0), 0);
  }
  const uint32_t parent = place_in_bits_view(place.parent);
  return member_place(parent, place.index, module_.types.member(places_[parent].type, place.field), place.field);
}

SpirvId FunctionEmitter::emit_atomic(const Instruction& instruction) {
  uint32_t index = place_of(operand(instruction, 0));
  const Type type = type_of(operand(instruction, 1));
  const Scalar scalar = module_.types[type].scalar;
  const uint32_t storage_class = places_[index].storage_class;
  if (storage_class == spv::StorageClassFunction || storage_class == spv::StorageClassPrivate ||
      !is_writable(places_[index])) {
    diagnostics_.fatal(location_, msg::atomic_on_private_memory);
  }
  if (storage_class == spv::StorageClassNodePayloadAMDX) diagnostics_.fatal(location_, msg::atomic_on_record);
  if (ir::bit_width(scalar) == 64 && places_[index].type == ir::kUint) index = wide_place(index, type);
  if (ir::bit_width(scalar) == 64) features_.require(spv::CapabilityInt64Atomics, location_);
  const bool compares_floats = ir::is_float(scalar) && instruction.op == Op::AtomicCompareExchange;
  if (compares_floats && (storage_class == spv::StorageClassUniform || storage_class == spv::StorageClassStorageBuffer))
    index = place_in_bits_view(index);
  const Place place = places_[index];
  const Type held = place.type == ir::kFloat && place.stored ? ir::kUint : place.type;
  if (compares_floats && held != ir::kUint) {
    diagnostics_.fatal(location_, msg::float_compare_exchange);
  }
  if (ir::is_float(scalar) && !compares_floats && instruction.op != Op::AtomicExchange) {
    features_.require(
        instruction.op == Op::AtomicAdd ? spv::CapabilityAtomicFloat32AddEXT : spv::CapabilityAtomicFloat32MinMaxEXT,
        location_);
  }
  const bool is_shared =
      storage_class == spv::StorageClassWorkgroup || storage_class == spv::StorageClassTaskPayloadWorkgroupEXT;
  const bool is_volatile = uses_memory_model_ && place.variable && place.variable->is_volatile;
  SmallVector<uint32_t> operands{
      pointer_id(index), is_shared ? types_.uint32(spv::ScopeWorkgroup) : device_scope(),
      types_.uint32(is_volatile ? spv::MemorySemanticsVolatileMask : spv::MemorySemanticsMaskNone)};
  if (instruction.op == Op::AtomicCompareExchange) operands.push_back(operands[2]);
  // The memory's type may differ from the operand's: in signedness for a counter or raw word, or as a uint for a float.
  const auto as_held = [&](Value value) {
    if (held == type) return id(value);
    const Value folded = value.is_constant() ? ir::fold_constants(module_, Op::Bitcast, held, {&value, 1}, 0) : Value{};
    return folded ? id(folded) : result(spv::OpBitcast, held, {id(value)});
  };
  for (const Value value : body_->operands(instruction).subspan(1)) operands.push_back(as_held(value));
  const SpirvId old = result(ir::info(instruction.op).opcode(scalar), held, operands);
  return held == type || !slot(instruction).is_used ? old : result(spv::OpBitcast, type, {old});
}

}  // namespace hlslc::backend
