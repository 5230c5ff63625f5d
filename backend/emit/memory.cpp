// Pointers, loads and stores.

#include <algorithm>

#include "backend/emit/debug_info.h"
#include "backend/emit/function_emitter.h"
#include "backend/interface/access_path.h"
#include "ir/memory_model.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::Op;
using ir::ResourceKind;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;

namespace {

struct IndexingCapabilities {
  uint32_t dynamic;
  uint32_t non_uniform;
};

IndexingCapabilities indexing_capabilities(ir::ResourceInfo resource) {
  if (resource.kind == ResourceKind::ConstantBuffer)
    return {spv::CapabilityUniformBufferArrayDynamicIndexing, spv::CapabilityUniformBufferArrayNonUniformIndexing};
  if (resource.kind != ResourceKind::Image && resource.kind != ResourceKind::Sampler)
    return {spv::CapabilityStorageBufferArrayDynamicIndexing, spv::CapabilityStorageBufferArrayNonUniformIndexing};
  if (resource.dimension == ir::ImageDimension::Subpass)
    return {spv::CapabilityInputAttachmentArrayDynamicIndexing, spv::CapabilityInputAttachmentArrayNonUniformIndexing};
  if (resource.dimension == ir::ImageDimension::Buffer && resource.writable) {
    return {spv::CapabilityStorageTexelBufferArrayDynamicIndexing,
            spv::CapabilityStorageTexelBufferArrayNonUniformIndexing};
  }
  if (resource.dimension == ir::ImageDimension::Buffer) {
    return {spv::CapabilityUniformTexelBufferArrayDynamicIndexing,
            spv::CapabilityUniformTexelBufferArrayNonUniformIndexing};
  }
  if (resource.writable)
    return {spv::CapabilityStorageImageArrayDynamicIndexing, spv::CapabilityStorageImageArrayNonUniformIndexing};
  return {spv::CapabilitySampledImageArrayDynamicIndexing, spv::CapabilitySampledImageArrayNonUniformIndexing};
}

}  // namespace

uint32_t FunctionEmitter::add_place(const Place& place) {
  places_.push_back(place);
  return static_cast<uint32_t>(places_.size() - 1);
}

uint32_t FunctionEmitter::place_of(Value pointer) {
  if (pointer.is_global()) return place_of(variables_.global(pointer));
  const uint32_t place = pointer.is_instruction() ? slots_[pointer.index()].link : 0;
  if (!place) diagnostics_.fatal(location_, msg::resource_never_assigned);
  return place;
}

uint32_t FunctionEmitter::place_of(Variable& variable) {
  if (variable.last_listed_by == summary_->id) return variable.place;
  variable.last_listed_by = summary_->id;
  summary_->variables.push_back(&variable);
  if (variable.storage_class == spv::StorageClassWorkgroup) restrict_to(kWorkgroupStages, "use groupshared memory");
  if (variable.storage_class == spv::StorageClassShaderRecordBufferKHR) restrict_to(kRayStages, "read a shader record");
  return variable.place = add_place({.id = variable.id,
                                     .storage_class = variable.storage_class,
                                     .type = variable.type,
                                     .stored = variable.stored,
                                     .variable = &variable});
}

uint32_t FunctionEmitter::member_place(uint32_t parent, SpirvId index, Type type, uint32_t field) {
  Place place = places_[parent];
  place.id = 0;
  place.parent = parent;
  place.index = index;
  place.field = field;
  place.stored = types_.member(place.stored, place.type, field);
  place.type = type;
  if (place.alignment) place.alignment = ir::LayoutEngine(module_, ir::kNaturalLayout).layout(type).alignment;
  return add_place(place);
}

// The place in `variable`, a buffer's counter or view, that has the same array index as the buffer's handle.
uint32_t FunctionEmitter::same_element_in(Variable& variable, uint32_t handle) {
  const Place buffer = places_[handle];
  uint32_t place = place_of(variable);
  if (buffer.parent) place = member_place(place, buffer.index, module_.types[variable.type].element, 0);
  places_[place].is_non_uniform = buffer.is_non_uniform;
  return place;
}

// Emits one OpAccessChain from the root for a whole chain of IR accesses.
SpirvId FunctionEmitter::pointer_id(uint32_t index) {
  const Place& place = places_[index];
  if (place.id) return place.id;
  if (place.variable && place.variable->heap) return heap_pointer_id(index);
  SmallVector<uint32_t> operands;
  for (; places_[index].parent; index = places_[index].parent) operands.push_back(places_[index].index);
  operands.push_back(places_[index].id);
  std::reverse(operands.begin(), operands.end());
  const SpirvId type = types_.pointer(place.storage_class, types_.id(place.type, place.stored));
  const SpirvId chain = result(spv::OpAccessChain, type, operands);
  if (place.is_non_uniform) mark_non_uniform(chain);
  return chain;
}

// The access chain is emitted where the pointer is defined, so that it dominates every use.
SpirvId FunctionEmitter::define_pointer(const Instruction& instruction, uint32_t place) {
  Slot& own = slot(instruction);
  own.link = place;
  return own.needs_id ? places_[place].id = pointer_id(place) : 0;
}

uint32_t FunctionEmitter::add_local(Type type, ir::DeclarationId id) {
  const ir::Declaration& declaration = module_[id];
  if (module_.types.contains_resource(type)) {
    diagnostics_.fatal(id ? declaration.location : location_, msg::resource_in_memory);
  }
  const SpirvId pointer = types_.pointer(spv::StorageClassFunction, types_.value(type));
  const SpirvId variable = writer_.new_id();
  locals_.instruction(spv::OpVariable, {pointer, variable, spv::StorageClassFunction});
  writer_.name(variable, module_.text(declaration.name));
  if (declaration.shape.minimum_precision) writer_.decorate(variable, spv::DecorationRelaxedPrecision);
  decorate_address_holder(writer_, variable, type, declaration);
  types_.apply_attributes(declaration, variable);
  if (debug_info_ && id && declaration.type == type) debug_info_->describe_variable(id, variable);
  return add_place({.id = variable, .storage_class = spv::StorageClassFunction, .type = type});
}

bool FunctionEmitter::is_combined_sampler(Value pointer) const {
  const Value root = access_path(*body_, pointer).root;
  if (!root.is_global()) return false;
  const ir::Global& global = module_.globals[root.index()];
  return module_[global.declaration].find(ir::AttributeKind::CombinedImageSampler) &&
         module_.types.resource_info(module_.types.without_arrays(global.type)).kind == ResourceKind::Sampler;
}

uint32_t FunctionEmitter::lane_of_scattered_row(uint32_t row, SpirvId column) {
  Place columns = places_[places_[row].parent];
  columns.stored = types_.transposed(columns.stored);
  columns.type = types_.transposed_type(columns.type);
  const Type column_type = module_.types[columns.type].element;
  const uint32_t whole_column = member_place(add_place(columns), column, column_type, 0);
  return member_place(whole_column, places_[row].index, module_.types[column_type].element, 0);
}

SpirvId FunctionEmitter::load_scattered_row(uint32_t row) {
  const Type type = places_[row].type;
  SmallVector<uint32_t, 4> lanes;
  for (uint32_t column = 0; column < module_.types[type].count; ++column) {
    lanes.push_back(load(lane_of_scattered_row(row, types_.uint32(column))));
  }
  return result(spv::OpCompositeConstruct, type, lanes);
}

void FunctionEmitter::store_scattered_row(uint32_t row, SpirvId value) {
  const ir::TypeInfo info = module_.types[places_[row].type];
  for (uint32_t column = 0; column < info.count; ++column) {
    const uint32_t lane = lane_of_scattered_row(row, types_.uint32(column));
    store(lane, result(spv::OpCompositeExtract, info.element, {value, column}));
  }
}

SpirvId FunctionEmitter::transpose(SpirvId value, Type type, Type transposed) {
  const Type row = module_.types[transposed].element;
  SmallVector<uint32_t, 4> rows;
  for (uint32_t i = 0; i < module_.types[transposed].count; ++i) {
    SmallVector<uint32_t, 4> lanes;
    for (uint32_t j = 0; j < module_.types[type].count; ++j) {
      lanes.push_back(result(spv::OpCompositeExtract, module_.types[row].element, {value, j, i}));
    }
    rows.push_back(result(spv::OpCompositeConstruct, row, lanes));
  }
  return result(spv::OpCompositeConstruct, transposed, rows);
}

void FunctionEmitter::require_indexing(ir::ResourceInfo resource, bool is_non_uniform) {
  if (resource.kind == ResourceKind::AccelerationStructure) return;
  const IndexingCapabilities needed = indexing_capabilities(resource);
  features_.require(needed.dynamic, location_);
  if (is_non_uniform) features_.require(needed.non_uniform, location_);
}

SpirvId FunctionEmitter::emit_access(const Instruction& instruction) {
  const Type type = module_.types[instruction.type].element;
  const bool picks_descriptor = module_.types[type].kind == TypeKind::Resource;
  if (picks_descriptor && is_combined_sampler(operand(instruction, 0))) return 0;
  const uint32_t parent = place_of(operand(instruction, 0));
  const Value index = operand(instruction, 1);
  if (places_[parent].is_scattered_row) return define_pointer(instruction, lane_of_scattered_row(parent, id(index)));
  if (types_.transposed(places_[parent].stored)) {
    slot(instruction).link = member_place(parent, id(index), type, 0);
    places_.back().is_scattered_row = true;
    return 0;
  }
  const auto field = static_cast<uint32_t>(index.is_constant() ? module_.constants[index].bits : 0);
  // SPIR-V forbids a negative constant index. Passed as unsigned, it is valid and still out of bounds.
  const uint32_t place = member_place(parent, field > INT32_MAX ? types_.uint32(field) : id(index), type, field);
  // Any index into a native heap may differ between invocations, with no word about it.
  if (picks_descriptor && index.is_instruction() && !places_[place].variable->heap) {
    places_[place].is_non_uniform = slots_[index.index()].is_non_uniform;
    require_indexing(module_.types.resource_info(type), places_[place].is_non_uniform);
  }
  return define_pointer(instruction, place);
}

SpirvId FunctionEmitter::emit_buffer_operation(const Instruction& instruction) {
  const uint32_t handle = place_of(operand(instruction, 0));
  Place buffer = places_[handle];
  const ir::Declaration& declaration = module_[buffer.variable->declaration];
  const Type element = module_.types[buffer.type].element;
  if (buffer.storage_class == spv::StorageClassNodePayloadAMDX) return emit_node_operation(instruction);
  switch (instruction.op) {
    case Op::BufferLength: return result(spv::OpArrayLength, instruction.type, {pointer_id(handle), 0});
    case Op::BufferStride: return types_.uint32(types_.element_stride(element, declaration.shape));
    case Op::CounterOf: {
      if (buffer.variable->heap) diagnostics_.fatal(location_, msg::counter_in_native_heap);
      if (!buffer.variable->descriptor->counter) {
        diagnostics_.fatal(location_, msg::resource_without_counter(module_.text(declaration.name)));
      }
      const uint32_t block = same_element_in(variables_.counter(*buffer.variable), handle);
      return define_pointer(instruction, member_place(block, types_.uint32(0), types_.counter_type(), 0));
    }
    default: break;
  }
  const ResourceKind kind = module_.types.resource_info(buffer.type).kind;
  if (kind == ResourceKind::ConstantBuffer || kind == ResourceKind::TextureBuffer) {
    buffer.type = element;
    return define_pointer(instruction, add_place(buffer));
  }
  return define_pointer(instruction,
                        member_place(handle, types_.uint32(0), module_.types[instruction.type].element, 0));
}

SpirvId FunctionEmitter::emit_address_data(const Instruction& instruction) {
  const ir::TypeInfo address = module_.types[type_of(operand(instruction, 0))];
  const uint32_t natural = ir::LayoutEngine(module_, ir::kNaturalLayout).layout(address.element).alignment;
  return define_pointer(instruction, add_place({.id = operand_id(instruction, 0),
                                                .storage_class = spv::StorageClassPhysicalStorageBuffer,
                                                .type = address.element,
                                                .stored = types_.addressed(address.element),
                                                .alignment = std::max(address.count, natural)}));
}

SpirvId FunctionEmitter::emit_load(const Instruction& instruction) {
  if (module_.types[instruction.type].kind == TypeKind::Resource) return load_handle(instruction);
  const Value pointer = operand(instruction, 0);
  if (pointer.is_global() && module_.globals[pointer.index()].space == ir::Space::Specialisation) {
    return variables_.global(pointer).id;
  }
  Slot& own = slot(instruction);
  if (own.needs_id) return load(place_of(pointer));
  own.link = place_of(pointer);
  return load_as_stored(own.link);
}

bool FunctionEmitter::is_aggregate(Value value, Op op) const {
  if (!ir::is_op(*body_, value, op)) return false;
  const TypeKind kind = module_.types[(*body_)[value].type].kind;
  return kind == TypeKind::Struct || kind == TypeKind::Array;
}

// Whether the stored value must exist in its value type. A loaded aggregate need not: it may be copied in its buffer's
// type. Nor need a constructed one before SPIR-V 1.4: without OpCopyLogical, it is cheaper to build in the buffer's
// type.
bool FunctionEmitter::store_needs_id(const Instruction& store) const {
  const Value value = operand(store, 1);
  if (is_aggregate(value, Op::Load)) return false;
  return !is_aggregate(value, Op::Construct) || features_.version() >= 4 ||
         !ir::is_op(*body_, ir::pointer_root(*body_, operand(store, 0)), Op::BufferData);
}

SpirvId FunctionEmitter::stored_id(Value value, Stored stored) {
  const Type type = type_of(value);
  const ir::TypeInfo info = module_.types[type];
  if (value.is_constant() && stored && info.kind == TypeKind::Scalar) {
    return types_.uint32(static_cast<uint32_t>(module_.constants[value].bits));
  }
  const bool is_built_here = value.is_constant() ? stored && info.kind > TypeKind::Matrix && features_.version() < 4
                                                 : !slots_[value.index()].needs_id;
  if (!is_built_here) return change_layout(id(value), type, stored, true);
  require_fixed_length(module_, type, location_);
  SmallVector<uint32_t> members;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value member = value.is_constant() ? module_.constants.member(value, i) : operand((*body_)[value], i);
    members.push_back(stored_id(member, types_.member(stored, type, i)));
  }
  return result(spv::OpCompositeConstruct, types_.id(type, stored), members);
}

void FunctionEmitter::emit_store(const Instruction& instruction) {
  const Value value = operand(instruction, 1);
  if (value.is_constant() && module_.constants[value].kind == ir::ConstantKind::Undefined) return;
  const uint32_t place = place_of(operand(instruction, 0));
  if (!is_writable(places_[place])) return diagnostics_.report(location_, msg::write_to_read_only_memory);
  if (places_[place].is_scattered_row) return store_scattered_row(place, id(value));
  if (!ir::is_op(*body_, value, Op::Load) || slots_[value.index()].needs_id) {
    return store_as_stored(place, stored_id(value, places_[place].stored));
  }
  const Place origin = places_[slots_[value.index()].link];
  if (origin.stored == places_[place].stored) return store_as_stored(place, id(value));
  store(place, change_layout(id(value), origin.type, origin.stored, false));
}

// Only images, samplers and acceleration structures are really loaded. A buffer's handle is just a place, and the
// sampler half of a combined image sampler emits nothing.
SpirvId FunctionEmitter::load_handle(const Instruction& instruction) {
  const ResourceKind kind = module_.types.resource_info(instruction.type).kind;
  if (kind == ResourceKind::Sampler && is_combined_sampler(operand(instruction, 0))) return 0;
  Slot& own = slot(instruction);
  own.link = place_of(operand(instruction, 0));
  const Place place = places_[own.link];
  if (!own.needs_id || place.storage_class != spv::StorageClassUniformConstant) return 0;
  const SpirvId pointer = pointer_id(own.link);
  const SpirvId handle = result(spv::OpLoad, types_.id(place.type, place.stored), {pointer});
  if (place.is_non_uniform) mark_non_uniform(handle);
  return handle;
}

bool FunctionEmitter::is_writable(const Place& place) const {
  switch (place.storage_class) {
    case spv::StorageClassInput:
    case spv::StorageClassPushConstant:
    case spv::StorageClassShaderRecordBufferKHR: return false;
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer: {
      const Type resource = module_.types.without_arrays(place.variable->type);
      return module_.types[resource].kind != TypeKind::Resource || module_.types.resource_info(resource).writable;
    }
    default: return true;
  }
}

SpirvId FunctionEmitter::device_scope() {
  return types_.uint32(uses_memory_model_ ? spv::ScopeQueueFamily : spv::ScopeDevice);
}

// The scope for MakeAvailable and MakeVisible on an access, or 0. Under the Vulkan memory model, barriers order only
// accesses that have these flags. HLSL's barriers order every writable resource within a group, so all of those need
// them.
SpirvId FunctionEmitter::visibility_scope(const Place& place) {
  if (!uses_memory_model_) return 0;
  if (place.storage_class == spv::StorageClassWorkgroup) return types_.uint32(spv::ScopeWorkgroup);
  if (place.variable && place.variable->is_coherent) return device_scope();
  const bool is_resource = place.variable ? place.variable->descriptor != nullptr : place.alignment != 0;
  if (!is_resource || !is_writable(place)) return 0;
  if (is_called_) return device_scope();
  return stage_bit(summary_->stage) & kWorkgroupStages ? types_.uint32(spv::ScopeWorkgroup) : 0;
}

void FunctionEmitter::add_memory_operands(const Place& place, bool is_store, SmallVector<uint32_t>& operands) {
  uint32_t mask = place.alignment ? spv::MemoryAccessAlignedMask : spv::MemoryAccessMaskNone;
  if (uses_memory_model_ && place.variable && place.variable->is_volatile) mask |= spv::MemoryAccessVolatileMask;
  const SpirvId scope = visibility_scope(place);
  if (scope) {
    mask |= spv::MemoryAccessNonPrivatePointerMask;
    mask |= is_store ? spv::MemoryAccessMakePointerAvailableMask : spv::MemoryAccessMakePointerVisibleMask;
  }
  if (mask) operands.push_back(mask);
  if (place.alignment) operands.push_back(place.alignment);
  if (scope) operands.push_back(scope);
}

SpirvId FunctionEmitter::load(uint32_t index) {
  if (places_[index].is_scattered_row) return load_scattered_row(index);
  const SpirvId loaded = load_as_stored(index);
  return change_layout(loaded, places_[index].type, places_[index].stored, false);
}

SpirvId FunctionEmitter::load_as_stored(uint32_t index) {
  SmallVector<uint32_t> operands{pointer_id(index)};
  const Place& place = places_[index];
  add_memory_operands(place, false, operands);
  return result(spv::OpLoad, types_.id(place.type, place.stored), operands);
}

void FunctionEmitter::store(uint32_t index, SpirvId value) {
  store_as_stored(index, change_layout(value, places_[index].type, places_[index].stored, true));
}

void FunctionEmitter::store_as_stored(uint32_t index, SpirvId value) {
  const Place& place = places_[index];
  SmallVector<uint32_t> operands{pointer_id(index), value};
  add_memory_operands(place, true, operands);
  code_.open(spv::OpStore).add(operands).close();
}

// Converts a value to or from the type that a buffer stores it as.
SpirvId FunctionEmitter::change_layout(SpirvId value, Type type, Stored stored, bool to_stored) {
  if (!stored) return value;
  if (const Stored columns = types_.transposed(stored)) {
    const Type transposed = types_.transposed_type(type);
    return to_stored ? change_layout(transpose(value, type, transposed), transposed, columns, true)
                     : transpose(change_layout(value, transposed, columns, false), transposed, type);
  }
  const ir::TypeInfo info = module_.types[type];
  if (info.kind <= TypeKind::Vector && info.scalar == Scalar::F32) {
    const Type words = ir::numeric_type(Scalar::U32, info.count);
    if (const SpirvId stored_id = types_.id(type, stored); stored_id == types_.value(words))
      return result(spv::OpBitcast, to_stored ? words : type, {value});
  }
  if (info.kind <= TypeKind::Vector && info.scalar == Scalar::Bool) {
    const Type words = ir::numeric_type(Scalar::U32, info.count);
    if (const SpirvId stored_id = types_.id(type, stored); stored_id == types_.value(words))
      return to_stored ? convert(value, type, words) : convert(value, words, type);
  }
  const SpirvId target = types_.id(type, to_stored ? stored : Stored{});
  if (features_.version() >= 4 && !types_.changes_representation(stored))
    return result(spv::OpCopyLogical, target, {value});
  require_fixed_length(module_, type, location_);
  if (info.count > kMaxConstituents) {
    diagnostics_.fatal(location_, msg::copied_array_too_long(kMaxConstituents));
  }
  writer_.check_size();
  SmallVector<uint32_t> members;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Type member_type = module_.types.member(type, i);
    const Stored member = types_.member(stored, type, i);
    const SpirvId part =
        result(spv::OpCompositeExtract, types_.id(member_type, to_stored ? Stored{} : member), {value, i});
    members.push_back(change_layout(part, member_type, member, to_stored));
  }
  return result(spv::OpCompositeConstruct, target, members);
}

}  // namespace hlslc::backend
