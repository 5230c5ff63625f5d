// Native descriptor heaps, as SPV_EXT_descriptor_heap has them. Each heap is one untyped variable, which every type of
// resource sees as an array of its own descriptors.

#include <algorithm>

#include "backend/emit/function_emitter.h"
#include "backend/interface/type_names.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Type;

SpirvId Types::untyped_pointer(uint32_t storage_class) {
  return writer_.intern_type(spv::OpTypeUntypedPointerKHR, {storage_class});
}

// HLSL numbers images and buffers alike, so each slot of the resource heap has room for the larger.
SpirvId Types::heap_stride(ir::Heap heap) {
  SpirvId& stride = heap == ir::Heap::Sampler ? sampler_heap_stride_ : resource_heap_stride_;
  if (stride) return stride;
  const auto declare_number = [&](uint32_t opcode, Type type, std::initializer_list<uint32_t> operands) {
    const SpirvId type_id = value(type);
    const SpirvId number = writer_.new_id();
    writer_.declarations.open(opcode, {type_id, number}).add(std::span(operands.begin(), operands.size())).close();
    return number;
  };
  const auto size_of = [&](SpirvId descriptor) {
    return declare_number(spv::OpConstantSizeOfEXT, ir::kUint, {descriptor});
  };
  if (heap == ir::Heap::Sampler) return stride = size_of(writer_.intern_type(spv::OpTypeSampler));
  const SpirvId image =
      size_of(declare_image(module_.types.resource({ir::ResourceKind::Image, ir::ImageDimension::D2}, ir::kFloat), {}));
  const SpirvId buffer = size_of(writer_.intern_type(spv::OpTypeBufferEXT, {spv::StorageClassStorageBuffer}));
  const SpirvId is_image_larger =
      declare_number(spv::OpSpecConstantOp, ir::kBool, {spv::OpUGreaterThan, image, buffer});
  return stride = declare_number(spv::OpSpecConstantOp, ir::kUint, {spv::OpSelect, is_image_larger, image, buffer});
}

Stored Types::heap_view(Type array, const ir::Declaration& declaration, uint32_t storage_class) {
  const Type resource = module_.types[array].element;
  const Stored element = descriptor(resource, declaration);
  const SpirvId slot = storage_class == spv::StorageClassUniformConstant
                           ? id(resource, element)
                           : writer_.intern_type(spv::OpTypeBufferEXT, {storage_class});
  const SpirvId stride = heap_stride(declaration.heap);
  const SpirvId slots = writer_.new_id();
  writer_.declarations.instruction(spv::OpTypeRuntimeArray, {slots, slot});
  writer_.decorations.instruction(spv::OpDecorateId, {slots, spv::DecorationArrayStrideIdEXT, stride});
  return add_stored(slots, {&element, 1}, false);
}

Variable& Variables::declare_heap_view(Variable view) {
  const ir::Declaration& declaration = module_[view.declaration];
  const ir::ResourceInfo info = module_.types.resource_info(module_.types[view.type].element);
  Diagnostics& diagnostics = module_.compilation.diagnostics;
  Features& features = writer_.features;
  const SourceLocation where = writer_.location;
  const bool holds_samplers = declaration.heap == ir::Heap::Sampler;
  if (holds_samplers != (info.kind == ir::ResourceKind::Sampler))
    diagnostics.report(where, msg::wrong_native_heap(module_.text(declaration.name), resource_type_name(info)));
  if (info.combined) diagnostics.report(where, msg::combined_image_in_native_heap(resource_type_name(info)));
  if (info.kind == ir::ResourceKind::Image && view.is_coherent && !features.has(spv::CapabilityVulkanMemoryModel))
    diagnostics.report(where, msg::coherent_image_in_native_heap);
  features.require_version(4, "native descriptor heaps", where);
  features.require(spv::CapabilityDescriptorHeapEXT, where);
  features.require(Extension::UntypedPointers, where);

  Variable*& heap = holds_samplers ? sampler_heap_ : resource_heap_;
  if (!heap) {
    const SpirvId pointer = types_.untyped_pointer(spv::StorageClassUniformConstant);
    heap = &variables_.emplace_back(Variable{writer_.new_id(), spv::StorageClassUniformConstant});
    writer_.declarations.instruction(spv::OpUntypedVariableKHR, {pointer, heap->id, heap->storage_class});
    writer_.name(heap->id, module_.text(declaration.name));
    writer_.decorate(heap->id, spv::DecorationBuiltIn,
                     holds_samplers ? spv::BuiltInSamplerHeapEXT : spv::BuiltInResourceHeapEXT);
  }
  view.heap = heap;
  view.id = heap->id;
  view.stored = types_.heap_view(view.type, declaration, view.storage_class);
  return variables_.emplace_back(view);
}

// The first index picks a descriptor. The others lead on from the pointer that a buffer's descriptor holds.
SpirvId FunctionEmitter::heap_pointer_id(uint32_t index) {
  const Place& place = places_[index];
  const Variable& view = *place.variable;
  SmallVector<uint32_t> operands;
  for (; places_[places_[index].parent].parent; index = places_[index].parent) operands.push_back(places_[index].index);
  const Place& slot = places_[index];
  const SpirvId heap_type = types_.id(view.type, view.stored);
  const SpirvId descriptor =
      result(spv::OpUntypedAccessChainKHR, types_.untyped_pointer(spv::StorageClassUniformConstant),
             {heap_type, view.id, slot.index});
  if (view.storage_class == spv::StorageClassUniformConstant) return descriptor;

  const SpirvId block = result(spv::OpBufferPointerEXT,
                               types_.pointer(view.storage_class, types_.id(slot.type, slot.stored)), {descriptor});
  // SPIR-V takes each such pointer for memory of its own, though two may come from one descriptor.
  if (is_writable(slot) ||
      (module_.compilation.options.resources_may_alias && view.storage_class != spv::StorageClassUniform))
    writer_.decorate(block, spv::DecorationAliased);
  if (view.is_coherent && !uses_memory_model_) writer_.decorate(block, spv::DecorationCoherent);
  if (operands.empty()) return block;
  operands.push_back(block);
  std::reverse(operands.begin(), operands.end());
  return result(spv::OpAccessChain, types_.pointer(place.storage_class, types_.id(place.type, place.stored)), operands);
}

}  // namespace hlslc::backend
