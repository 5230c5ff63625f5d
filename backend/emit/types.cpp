// Value types and constants. Buffer and descriptor types are in stored_types.cpp.

#include "backend/emit/types.h"

#include <algorithm>

#include "ir/spirv.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {

using ir::AttributeKind;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;
using ir::Value;

Types::Types(ModuleWriter& writer)
    : writer_(writer),
      module_(writer.module),
      layouts_(module_),
      value_ids_(module_.types.size()),
      constant_ids_(module_.constants.size() + 16) {}

SpirvId Types::pointer(uint32_t storage_class, SpirvId pointee) {
  return writer_.intern_type(spv::OpTypePointer, {storage_class, pointee});
}

SpirvId Types::function(const ir::Function& function) {
  SmallVector<uint32_t> operands{value(function.result_type)};
  for (const ir::Instruction& instruction : function.body.instructions) {
    if (instruction.op == ir::Op::Parameter) operands.push_back(value(instruction.type));
  }
  return writer_.intern_type(spv::OpTypeFunction, operands);
}

SpirvId Types::declare(Type type) {
  const SpirvId id = declare_uncached(type);
  if (type.index >= value_ids_.size()) value_ids_.resize(module_.types.size());
  // If a struct holds a pointer to itself, declaring it has already given that pointer type an id.
  if (!value_ids_[type.index]) value_ids_[type.index] = id;
  complete_forward_pointers();
  return value_ids_[type.index];
}

SpirvId Types::declare_uncached(Type type) {
  const ir::TypeInfo info = module_.types[type];
  switch (info.kind) {
    case TypeKind::Void: return writer_.intern_type(spv::OpTypeVoid);
    case TypeKind::Scalar: return declare_scalar(info.scalar);
    case TypeKind::Vector: return writer_.intern_type(spv::OpTypeVector, {value(info.element), info.count});
    case TypeKind::Matrix:
      if (ir::is_float(info.scalar)) return writer_.intern_type(spv::OpTypeMatrix, {value(info.element), info.count});
      [[fallthrough]];
    case TypeKind::Array: return declare_array(value(info.element), type, 0);
    case TypeKind::Struct: {
      SmallVector<SpirvId> members;
      for (uint32_t i = 0; i < info.count; ++i) members.push_back(value(module_.types.member(type, i)));
      return declare_struct(type, members, module_.text(module_.types.name(type)));
    }
    case TypeKind::Pointer: return pointer(spv::StorageClassFunction, value(info.element));
    case TypeKind::Resource: return stored_[descriptor(type, {}).index].id;
    case TypeKind::Address: return declare_address(info.element);
    case TypeKind::RayQuery:
      writer_.features.require(spv::CapabilityRayQueryKHR);
      return writer_.intern_type(spv::OpTypeRayQueryKHR);
    case TypeKind::Opaque: break;
  }
  return declare_opaque(module_.opaque_types[info.detail]);
}

SpirvId Types::declare_scalar(Scalar scalar) {
  if (scalar == Scalar::Bool) return writer_.intern_type(spv::OpTypeBool);
  const uint32_t width = ir::bit_width(scalar);
  if (ir::is_float(scalar)) {
    if (width != 32) writer_.features.require(width == 16 ? spv::CapabilityFloat16 : spv::CapabilityFloat64);
    return writer_.intern_type(spv::OpTypeFloat, {width});
  }
  if (width != 32) writer_.features.require(width == 16 ? spv::CapabilityInt16 : spv::CapabilityInt64);
  return writer_.intern_type(spv::OpTypeInt, {width, ir::is_signed(scalar)});
}

SpirvId Types::declare_array(SpirvId element, Type sequence, uint32_t stride) {
  const uint32_t count = module_.types[sequence].count;
  if (!count) return writer_.intern_type(spv::OpTypeRuntimeArray, {element}, stride);
  const ir::SpecialisedId length = module_.types.specialised_length(sequence);
  return writer_.intern_type(spv::OpTypeArray, {element, length ? specialised(length) : uint32(count)}, stride);
}

SpirvId Types::specialisation_constant(Value global) {
  SpirvId& id = specialisation_ids_[global.index()];
  if (id) return id;
  const ir::Global constant = module_.globals[global.index()];
  const ir::Declaration& declaration = module_[constant.declaration];
  const SpirvId type = value(constant.type);
  id = writer_.new_id();
  if (constant.type == ir::kBool) {
    const bool is_true = module_.constants[constant.initialiser].bits != 0;
    writer_.declarations.instruction(is_true ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse, {type, id});
  } else {
    writer_.declarations.open(spv::OpSpecConstant, {type, id}).add(literal(constant.initialiser)).close();
  }
  writer_.name(id, module_.text(declaration.name));
  writer_.decorate(id, spv::DecorationSpecId, integer_argument(*declaration.find(AttributeKind::ConstantId)));
  return id;
}

SpirvId Types::specialised(ir::SpecialisedId which) {
  const ir::Specialised& node = module_[which];
  if (!node.left) return node.global ? specialisation_constant(node.global) : constant(node.default_value);
  SpirvId& id = specialised_ids_[which.index];
  if (id) return id;
  const Type type = module_.constants[node.default_value].type;
  const uint32_t operands[] = {ir::info(node.op).opcode(module_.types[type].scalar), specialised(node.left),
                               specialised(node.right)};
  const SpirvId type_id = value(type);
  id = writer_.new_id();
  writer_.declarations.open(spv::OpSpecConstantOp, {type_id, id}).add(operands).close();
  return id;
}

SpirvId Types::declare_struct(Type type, std::span<const SpirvId> members, std::string_view name) {
  const SpirvId id = writer_.new_id();
  writer_.declarations.open(spv::OpTypeStruct, {id}).add(members).close();
  writer_.name(id, name);
  for (uint32_t i = 0; i < members.size(); ++i) {
    const ir::Declaration& field = module_[module_.types.fields(type)[i].declaration];
    if (field.kind != ir::DeclarationKind::BaseClass) writer_.name_member(id, i, module_.text(field.name));
    if (field.shape.minimum_precision) writer_.decorate_member(id, i, spv::DecorationRelaxedPrecision);
    apply_attributes(field, id, i);
  }
  return id;
}

// A struct may hold a pointer to itself. So inside a struct, a pointer to a struct is forward-declared, and defined
// once no struct is open.
SpirvId Types::declare_address(Type pointee) {
  writer_.features.require(spv::CapabilityPhysicalStorageBufferAddresses);
  if (!open_structs_ || module_.types[pointee].kind != TypeKind::Struct) {
    return pointer(spv::StorageClassPhysicalStorageBuffer, id(pointee, addressed(pointee)));
  }
  const SpirvId forward = writer_.new_id();
  writer_.declarations.instruction(spv::OpTypeForwardPointer, {forward, spv::StorageClassPhysicalStorageBuffer});
  forward_pointers_.push_back({forward, pointee});
  return forward;
}

void Types::complete_forward_pointers() {
  while (!open_structs_ && !forward_pointers_.empty()) {
    const ForwardPointer forward = forward_pointers_.back();
    forward_pointers_.pop_back();
    const SpirvId pointee = id(forward.pointee, addressed(forward.pointee));
    writer_.declarations.instruction(spv::OpTypePointer, {forward.id, spv::StorageClassPhysicalStorageBuffer, pointee});
  }
}

SpirvId Types::declare_opaque(const ir::OpaqueType& opaque) {
  SmallVector<uint32_t> operands;
  for (const ir::SpirvOperand& operand : opaque.operands) {
    if (!operand.constant) {
      operands.push_back(value(operand.type));
    } else if (operand.is_literal) {
      operands.append(literal(operand.constant));
    } else {
      operands.push_back(constant(operand.constant));
    }
  }
  if (opaque.opcode == spv::OpTypeAccelerationStructureKHR)
    return value(module_.types.resource({ir::ResourceKind::AccelerationStructure}, {}));
  return writer_.intern_type(opaque.opcode, operands);
}

SmallVector<uint32_t, 2> Types::literal(Value value) const {
  const ir::Constant& constant = module_.constants[value];
  const Scalar scalar = module_.types[constant.type].scalar;
  const auto bits = static_cast<uint64_t>(ir::integer_from_bits(scalar, constant.bits));
  if (ir::bit_width(scalar) < 64) return {static_cast<uint32_t>(bits)};
  return {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
}

bool Types::has_null(Type type) const {
  type = module_.types.without_arrays(type);
  const TypeKind kind = module_.types[type].kind;
  if (kind != TypeKind::Struct) return kind != TypeKind::Address && kind != TypeKind::RayQuery;
  return std::ranges::all_of(module_.types.fields(type), [&](const ir::Field& field) { return has_null(field.type); });
}

SpirvId Types::declare_constant(Value value) {
  const ir::Constant constant = module_.constants[value];
  const SpirvId type = this->value(constant.type);
  SmallVector<uint32_t> operands;
  uint32_t opcode = constant.kind == ir::ConstantKind::Zero ? spv::OpConstantNull : spv::OpUndef;
  const ir::TypeInfo info = module_.types[constant.type];
  // OpConstantNull is not allowed for a buffer pointer or a ray query, so those start undefined in a zeroed static.
  const bool is_spelt_out = constant.kind == ir::ConstantKind::Zero && !has_null(constant.type);
  if (is_spelt_out && info.kind > TypeKind::Struct) {
    opcode = spv::OpUndef;
  } else if (is_spelt_out || constant.kind == ir::ConstantKind::Composite) {
    if (info.count > kMaxConstituents) {
      module_.compilation.diagnostics.fatal(writer_.location, msg::constant_array_too_long(kMaxConstituents));
    }
    opcode = spv::OpConstantComposite;
    for (uint32_t i = 0; i < info.count; ++i) operands.push_back(this->constant(module_.constants.member(value, i)));
  } else if (constant.kind == ir::ConstantKind::Scalar && constant.type == ir::kBool) {
    opcode = constant.bits ? spv::OpConstantTrue : spv::OpConstantFalse;
  } else if (constant.kind == ir::ConstantKind::Scalar) {
    opcode = spv::OpConstant;
    operands.append(literal(value));
  }
  const SpirvId id = writer_.new_id();
  writer_.declarations.open(opcode, {type, id}).add(operands).close();
  if (value.index() >= constant_ids_.size()) constant_ids_.resize(module_.constants.size() + 16);
  return constant_ids_[value.index()] = id;
}

void Types::apply_attributes(const ir::Declaration& declaration, SpirvId id, std::optional<uint32_t> member) {
  for (const ir::Attribute& attribute : declaration.attributes) {
    const AttributeKind kind = attribute.kind;
    if (kind == AttributeKind::ExtCapability) writer_.features.request_capability(integer_argument(attribute));
    if (kind == AttributeKind::ExtExtension)
      writer_.features.request_extension(module_.text(attribute.arguments[0].text));
    const bool takes_ids = kind == AttributeKind::ExtDecorateId;
    const bool takes_strings = kind == AttributeKind::ExtDecorateString;
    if (!id || !(takes_ids || takes_strings || kind == AttributeKind::ExtDecorate)) continue;

    Words operands;
    for (const ir::AttributeArgument& argument : attribute.arguments.subspan(1)) {
      if (takes_strings) {
        operands.add_string(module_.text(argument.text));
      } else if (!argument.value.is_constant()) {
        operands.add(takes_ids ? uint32(static_cast<uint32_t>(argument.integer))
                               : static_cast<uint32_t>(argument.integer));
      } else {
        operands.add(takes_ids ? constant(argument.value) : literal(argument.value)[0]);
      }
    }
    if (writer_.features.version() < (takes_strings ? 4U : takes_ids ? 2U : 0U)) {
      writer_.features.request_extension("SPV_GOOGLE_hlsl_functionality1");
    }
    if (member) {
      writer_.decorations.open(takes_strings ? spv::OpMemberDecorateString : spv::OpMemberDecorate, {id, *member});
    } else {
      writer_.decorations.open(takes_strings ? spv::OpDecorateString
                               : takes_ids   ? spv::OpDecorateId
                                             : spv::OpDecorate,
                               {id});
    }
    writer_.decorations.add(integer_argument(attribute)).add(operands.all()).close();
  }
}

}  // namespace hlslc::backend
