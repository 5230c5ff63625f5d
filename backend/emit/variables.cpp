#include "backend/emit/variables.h"

#include <algorithm>

#include "backend/interface/type_names.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/text.h"

namespace hlslc::backend {

using ir::AttributeKind;
using ir::ResourceKind;
using ir::Space;
using ir::Type;
using ir::TypeKind;
using ir::Value;

namespace {

uint32_t storage_class_of(Space space, const ir::Declaration& declaration) {
  if (const ir::Attribute* explicit_class = declaration.find(AttributeKind::ExtStorageClass)) {
    return integer_argument(*explicit_class);
  }
  switch (space) {
    case Space::Workgroup: return spv::StorageClassWorkgroup;
    case Space::Descriptor: return spv::StorageClassUniformConstant;
    case Space::PushConstant: return spv::StorageClassPushConstant;
    case Space::ShaderRecord: return spv::StorageClassShaderRecordBufferKHR;
    case Space::Input: return spv::StorageClassInput;
    case Space::Output: return spv::StorageClassOutput;
    case Space::RayPayload: return spv::StorageClassRayPayloadKHR;
    case Space::IncomingRayPayload: return spv::StorageClassIncomingRayPayloadKHR;
    case Space::HitAttribute: return spv::StorageClassHitAttributeKHR;
    case Space::CallableData: return spv::StorageClassCallableDataKHR;
    case Space::IncomingCallableData: return spv::StorageClassIncomingCallableDataKHR;
    case Space::TaskPayload: return spv::StorageClassTaskPayloadWorkgroupEXT;
    default: return spv::StorageClassPrivate;
  }
}

bool holds_16_bit_scalars(const ir::TypeTable& types, Type type) {
  type = types.without_arrays(type);
  const ir::TypeInfo info = types[type];
  if (info.kind != TypeKind::Struct) return info.kind <= TypeKind::Matrix && ir::bit_width(info.scalar) == 16;
  return std::ranges::any_of(types.fields(type),
                             [&](const ir::Field& field) { return holds_16_bit_scalars(types, field.type); });
}

// Whether a built-in input must be Volatile. A ray shader may resume on another lane or subgroup after it traces or
// calls.
bool changes_during_shader(uint32_t built_in, Stage stage) {
  if (built_in == spv::BuiltInHelperInvocation) return stage == Stage::Pixel;
  if (built_in == spv::BuiltInRayTmaxKHR) return stage == Stage::Intersection;
  const bool may_resume = stage >= Stage::RayGeneration && stage <= Stage::Callable && stage != Stage::AnyHit;
  return may_resume && (built_in == spv::BuiltInSubgroupSize || built_in == spv::BuiltInSubgroupLocalInvocationId);
}

// -res-may-alias applies to what Direct3D calls shader resource views and unordered access views.
bool may_alias(const ir::TypeTable& types, Type resource) {
  if (types[resource].kind != TypeKind::Resource) return false;
  const ResourceKind kind = types.resource_info(resource).kind;
  return kind != ResourceKind::Sampler && kind != ResourceKind::ConstantBuffer &&
         kind != ResourceKind::AccelerationStructure;
}

std::string stage_variable_name(const ir::Module& module, const ir::Declaration& declaration, std::string_view semantic,
                                bool is_input) {
  if (!module.compilation.rules.names_as_glslang)
    return std::string(is_input ? "in.var." : "out.var.").append(semantic);
  return std::string(declaration.kind == ir::DeclarationKind::Result ? "@entryPointOutput"
                                                                     : module.text(declaration.name));
}

}  // namespace

void decorate_address_holder(ModuleWriter& writer, SpirvId id, Type contents, const ir::Declaration& declaration) {
  const ir::TypeTable& types = writer.module.types;
  if (types[types.without_arrays(contents)].kind != TypeKind::Address) return;
  const bool is_aliased =
      declaration.find(AttributeKind::AliasedPointer) || writer.module.compilation.options.resources_may_alias;
  writer.decorate(id, is_aliased ? spv::DecorationAliasedPointer : spv::DecorationRestrictPointer);
}

Variables::Variables(ModuleWriter& writer, Types& types, const Interface& interface)
    : writer_(writer),
      types_(types),
      module_(writer.module),
      globals_(module_.globals.size()),
      compared_as_bits_(interface.compared_as_bits) {
  for (const Descriptor& descriptor : interface.descriptors)
    globals_[descriptor.global.index()].descriptor = &descriptor;
  for (const StageVariable& variable : interface.stage_variables) {
    globals_[variable.global.index()].stage_variable = &variable;
  }
}

std::vector<bool> Variables::declared_globals() const {
  std::vector<bool> declared(globals_.size());
  for (uint32_t i = 0; i < globals_.size(); ++i)
    declared[i] = globals_[i].variable || types_.declares_specialisation_constant(Value::global(i));
  return declared;
}

uint32_t Variables::storage_buffer_class() const {
  return writer_.features.version() >= 4 ? spv::StorageClassStorageBuffer : spv::StorageClassUniform;
}

Variable& Variables::add(Variable variable, std::string_view name, SpirvId initialiser) {
  const SpirvId pointer = types_.pointer(variable.storage_class, types_.id(variable.type, variable.stored));
  variable.id = writer_.new_id();
  writer_.declarations.open(spv::OpVariable, {pointer, variable.id, variable.storage_class});
  if (initialiser) writer_.declarations.add(initialiser);
  writer_.declarations.close();
  writer_.name(variable.id, name);

  const ir::Declaration& declaration = module_[variable.declaration];
  if (!writer_.features.has(spv::CapabilityVulkanMemoryModel)) {
    if (variable.is_coherent) writer_.decorate(variable.id, spv::DecorationCoherent);
    if (variable.is_volatile) writer_.decorate(variable.id, spv::DecorationVolatile);
  }
  if (declaration.shape.minimum_precision && variable.built_in == kNoBuiltIn) {
    writer_.decorate(variable.id, spv::DecorationRelaxedPrecision);
  }
  decorate_address_holder(writer_, variable.id, variable.type, declaration);
  types_.apply_attributes(declaration, variable.id);
  return variables_.emplace_back(variable);
}

Variable& Variables::declare(Value value) {
  const ir::Global global = module_.globals[value.index()];
  const GlobalSlot slot = globals_[value.index()];
  const ir::Declaration& declaration = module_[global.declaration];
  if (!writer_.location || (slot.descriptor && module_.compilation.options.bindings.preserve))
    writer_.location = declaration.location;
  Variable variable{.storage_class = storage_class_of(global.space, declaration),
                    .type = global.type,
                    .declaration = global.declaration};
  if (slot.descriptor) return declare_descriptor(variable, *slot.descriptor);
  if (declaration.role >= ir::ParameterRole::NodeInput) return declare_node_port(variable);
  if (slot.stage_variable) return declare_stage_variable(variable, *slot.stage_variable);
  if (global.space == Space::PushConstant || global.space == Space::ShaderRecord) return declare_block(variable);
  if (global.space == Space::Specialisation) {
    variable.id = types_.specialisation_constant(value);
    return variables_.emplace_back(variable);
  }
  if (module_.types.contains_resource(global.type)) {
    module_.compilation.diagnostics.fatal(declaration.location,
                                          msg::variable_holds_resource(module_.text(declaration.name)));
  }
  for (const AttributeKind kind : {AttributeKind::ExtBuiltInInput, AttributeKind::ExtBuiltInOutput}) {
    const ir::Attribute* built_in = declaration.find(kind);
    if (!built_in) continue;
    variable.built_in = integer_argument(*built_in);
    const Stage stage = module_.entry_points.empty() ? Stage::Library : module_.entry_points[0].stage;
    return declare_built_in(variable, stage, declaration.location);
  }
  variable.is_volatile = global.space == Space::Workgroup && declaration.modifiers.is_volatile;
  if (std::ranges::find(compared_as_bits_, value) != compared_as_bits_.end())
    variable.stored = types_.as_bits(global.type);
  const bool is_initialised = global.initialiser && variable.storage_class == spv::StorageClassPrivate &&
                              module_.constants[global.initialiser].kind != ir::ConstantKind::Undefined;
  Variable& added =
      add(variable, module_.text(declaration.name), is_initialised ? types_.constant(global.initialiser) : 0);
  if (global.space == Space::RayPayload || global.space == Space::CallableData) {
    added.location = next_payload_location_++;
    writer_.decorate(added.id, spv::DecorationLocation, added.location);
  }
  return added;
}

void Variables::require_16_bit_storage(const Variable& variable, Type contents, uint32_t capability) {
  if (module_.compilation.options.dialect.native_16bit_types && holds_16_bit_scalars(module_.types, contents)) {
    writer_.features.require(capability, module_[variable.declaration].location);
  }
}

void Variables::bind(const Variable& variable, BindingSlot slot) {
  writer_.decorate(variable.id, spv::DecorationDescriptorSet, slot.set);
  writer_.decorate(variable.id, spv::DecorationBinding, slot.binding);
}

void Variables::mark_aliased(Variable& variable) {
  if (!std::exchange(variable.is_aliased, true)) writer_.decorate(variable.id, spv::DecorationAliased);
}

Variable& Variables::declare_descriptor(Variable variable, const Descriptor& descriptor) {
  const ir::Declaration& declaration = module_[variable.declaration];
  const Type resource = module_.types.without_arrays(variable.type);
  variable.descriptor = &descriptor;
  if (!descriptor.is_in_heap) variable.stored = types_.descriptor(variable.type, declaration);
  if (module_.types[resource].kind == TypeKind::Resource) {
    const ir::ResourceInfo info = module_.types.resource_info(resource);
    const Type element = module_.types[resource].element;
    variable.is_coherent = declaration.modifiers.globally_coherent || info.rasterizer_ordered;
    variable.is_volatile = declaration.modifiers.is_volatile && info.writable;
    if (info.kind == ResourceKind::ConstantBuffer) {
      variable.storage_class = spv::StorageClassUniform;
      require_16_bit_storage(variable, element, spv::CapabilityUniformAndStorageBuffer16BitAccess);
    } else if (info.kind >= ResourceKind::TextureBuffer && info.kind <= ResourceKind::ByteAddressBuffer) {
      variable.storage_class = storage_buffer_class();
      require_16_bit_storage(variable, element, spv::CapabilityStorageBuffer16BitAccess);
    }
  }
  if (descriptor.is_in_heap) return declare_heap_view(variable);
  // The CounterBuffer decoration must name an id that was declared before the buffer.
  const bool is_reflected = module_.compilation.options.target.reflection_decorations;
  if (is_reflected && descriptor.counter) counter(variable);
  Variable& added = add(variable, module_.text(declaration.name));
  bind(added, descriptor.slot);
  if (module_.compilation.options.resources_may_alias && may_alias(module_.types, resource)) mark_aliased(added);
  if (const ir::Attribute* index = declaration.find(AttributeKind::InputAttachmentIndex)) {
    writer_.decorate(added.id, spv::DecorationInputAttachmentIndex, integer_argument(*index));
  }
  if (is_reflected) describe_for_reflection(added);
  return added;
}

void Variables::describe_for_reflection(const Variable& variable) {
  const Type resource = module_.types.without_arrays(variable.type);
  if (module_.types[resource].kind != TypeKind::Resource) return;
  const ir::ResourceInfo info = module_.types.resource_info(resource);
  const ir::Declaration& declaration = module_[variable.declaration];
  if (info.kind == ResourceKind::Sampler || info.combined) return;
  if (variable.counter) {
    writer_.decorations.instruction(spv::OpDecorateId,
                                    {variable.id, spv::DecorationCounterBuffer, variable.counter->id});
  }
  std::string text = resource_type_name(info);
  std::ranges::transform(text, text.begin(), to_ascii_lower);
  if (declaration.is_block) {
    text = info.kind == ResourceKind::ConstantBuffer ? "cbuffer" : "tbuffer";
  } else if (info.kind != ResourceKind::ByteAddressBuffer && info.kind != ResourceKind::AccelerationStructure) {
    text += format_text(":<{}>", element_name(module_, module_.types[resource].element, declaration.shape));
  }
  writer_.features.require(Extension::UserType, declaration.location);
  writer_.decorate_with_string(variable.id, spv::DecorationUserTypeGOOGLE, text);
}

Variable& Variables::counter(Variable& buffer) {
  if (buffer.counter) return *buffer.counter;
  const std::string name = format_text("counter.var.{}", module_.text(module_[buffer.declaration].name));
  buffer.counter =
      &add({.storage_class = storage_buffer_class(), .type = buffer.type, .stored = types_.counter(buffer.type)}, name);
  bind(*buffer.counter, *buffer.descriptor->counter);
  return *buffer.counter;
}

Variable& Variables::view(Variable& buffer, Type element) {
  for (Variable* view = buffer.next_view; view; view = view->next_view) {
    if (module_.types[module_.types.without_arrays(view->type)].element == element) return *view;
  }
  const ir::TypeInfo info = module_.types[buffer.type];
  Type type = module_.types.resource(module_.types.resource_info(module_.types.without_arrays(buffer.type)), element);
  if (info.kind == TypeKind::Array) type = module_.types.with_element(buffer.type, type);
  if (buffer.heap) {
    Variable view = buffer;
    view.type = type;
    view.last_listed_by = 0;
    return *(buffer.next_view = &declare_heap_view(view));
  }
  const ir::Declaration& declaration = module_[buffer.declaration];
  Variable& view = add({.storage_class = buffer.storage_class,
                        .type = type,
                        .stored = types_.descriptor(type, declaration),
                        .is_coherent = buffer.is_coherent,
                        .next_view = buffer.next_view},
                       module_.text(declaration.name));
  bind(view, buffer.descriptor->slot);
  mark_aliased(buffer);
  mark_aliased(view);
  return *(buffer.next_view = &view);
}

Variable& Variables::declare_block(Variable variable) {
  const ir::Declaration& declaration = module_[variable.declaration];
  const bool is_push_constant = variable.storage_class == spv::StorageClassPushConstant;
  if (!is_push_constant) writer_.features.require_ray_tracing(declaration.location);
  const std::string name = format_text("type.{}.{}", is_push_constant ? "PushConstant" : "ShaderRecordBufferKHR",
                                       module_.text(module_.types.name(variable.type)));
  variable.stored = types_.block(variable.type, ir::BufferClass::Storage, name);
  require_16_bit_storage(
      variable, variable.type,
      is_push_constant ? spv::CapabilityStoragePushConstant16 : spv::CapabilityStorageBuffer16BitAccess);
  return add(variable, module_.text(declaration.name));
}

void Variables::decorate_stage_variable(const Variable& variable) {
  const StageDecorations wanted = variable.decorations;
  if (wanted.flat) writer_.decorate(variable.id, spv::DecorationFlat);
  if (wanted.no_perspective) writer_.decorate(variable.id, spv::DecorationNoPerspective);
  if (wanted.centroid) writer_.decorate(variable.id, spv::DecorationCentroid);
  if (wanted.patch) writer_.decorate(variable.id, spv::DecorationPatch);
  if (wanted.per_primitive) writer_.decorate(variable.id, spv::DecorationPerPrimitiveEXT);
  if (wanted.sample) {
    writer_.features.require(spv::CapabilitySampleRateShading);
    writer_.decorate(variable.id, spv::DecorationSample);
  }
  if (wanted.per_vertex) {
    writer_.features.require(spv::CapabilityFragmentBarycentricKHR, module_[variable.declaration].location);
    writer_.decorate(variable.id, spv::DecorationPerVertexKHR);
  }
}

Variable& Variables::declare_stage_variable(Variable variable, const StageVariable& stage_variable) {
  const ir::Declaration& declaration = module_[variable.declaration];
  variable.built_in = stage_variable.built_in;
  variable.decorations = stage_variable.decorations;
  const size_t known = variables_.size();
  Variable* added = nullptr;
  if (variable.built_in != kNoBuiltIn) {
    added = &declare_built_in(variable, module_.entry_points[stage_variable.entry_point].stage, declaration.location);
  } else {
    const bool is_input = variable.storage_class == spv::StorageClassInput;
    require_16_bit_storage(variable, variable.type, spv::CapabilityStorageInputOutput16);
    added = &add(variable, stage_variable_name(module_, declaration, stage_variable.semantic, is_input));
    decorate_stage_variable(*added);
  }
  if (stage_variable.location) writer_.decorate(added->id, spv::DecorationLocation, *stage_variable.location);
  if (stage_variable.component) writer_.decorate(added->id, spv::DecorationComponent, stage_variable.component);
  if (stage_variable.blend_index) writer_.decorate(added->id, spv::DecorationIndex, *stage_variable.blend_index);
  if (stage_variable.stream) {
    writer_.features.require(spv::CapabilityGeometryStreams);
    writer_.decorate(added->id, spv::DecorationStream, *stage_variable.stream);
  }
  if (stage_variable.task_offset) {
    writer_.decorate(added->id, spv::DecorationPerTaskNV);
    writer_.decorate(added->id, spv::DecorationOffset, *stage_variable.task_offset);
  }
  if (module_.compilation.options.target.reflection_decorations && !stage_variable.semantic.empty() &&
      variables_.size() > known) {
    writer_.decorate_with_string(added->id, spv::DecorationUserSemantic, stage_variable.semantic);
  }
  return *added;
}

Variable& Variables::declare_built_in(Variable variable, Stage stage, SourceLocation where) {
  const ir::Scalar scalar = module_.types[module_.types.without_arrays(variable.type)].scalar;
  if (stage == Stage::Pixel && variable.storage_class == spv::StorageClassInput && ir::is_integer(scalar)) {
    variable.decorations.flat = true;
  }
  if (variable.built_in == spv::BuiltInRayTmaxKHR && writer_.features.uses_nv_ray_tracing())
    variable.built_in = spv::BuiltInHitTNV;
  variable.is_volatile = changes_during_shader(variable.built_in, stage);
  writer_.features.require_built_in(variable.built_in, stage, where);
  for (Variable* known : built_ins_) {
    if (known->built_in == variable.built_in && known->storage_class == variable.storage_class &&
        known->type == variable.type && known->decorations == variable.decorations &&
        known->is_volatile == variable.is_volatile) {
      return *known;
    }
  }
  const ir::Declaration& declaration = module_[variable.declaration];
  Variable& added =
      add(variable, declaration.kind == ir::DeclarationKind::Global ? module_.text(declaration.name) : "");
  writer_.decorate(added.id, spv::DecorationBuiltIn, added.built_in);
  decorate_stage_variable(added);
  built_ins_.push_back(&added);
  return added;
}

Variable& Variables::built_in_input(uint32_t built_in, Type type, Stage stage, SourceLocation where) {
  return declare_built_in({.storage_class = spv::StorageClassInput, .type = type, .built_in = built_in}, stage, where);
}

}  // namespace hlslc::backend
