#include "frontend/check/context.h"
#include "frontend/lower/module_lowering.h"
#include "support/messages/lower.h"
#include "support/small_vector.h"

namespace hlslc::frontend {
namespace {

using syntax::Modifier;

ir::ParameterRole role_of(const Type* type, syntax::ModifierSet modifiers) {
  using Role = ir::ParameterRole;
  constexpr std::pair<Modifier, Role> kRoles[] = {{Modifier::Point, Role::Point},
                                                  {Modifier::Line, Role::Line},
                                                  {Modifier::Triangle, Role::Triangle},
                                                  {Modifier::LineAdjacent, Role::LineAdjacent},
                                                  {Modifier::TriangleAdjacent, Role::TriangleAdjacent},
                                                  {Modifier::Vertices, Role::Vertices},
                                                  {Modifier::Indices, Role::Indices},
                                                  {Modifier::Primitives, Role::Primitives},
                                                  {Modifier::Payload, Role::Payload}};
  if (type->is_patch()) return type->is(ObjectKind::InputPatch) ? Role::InputPatch : Role::OutputPatch;
  if (type->is_of_node())
    return info_of(type->object).resource.kind == ir::ResourceKind::NodeOutput ? Role::NodeOutput : Role::NodeInput;
  for (const auto& [modifier, role] : kRoles) {
    if (modifiers.has(modifier)) return role;
  }
  return Role::Plain;
}

ir::Modifiers lower_modifiers(syntax::ModifierSet written, Qualifiers qualifiers) {
  const bool is_output = written.has(Modifier::Out, Modifier::InOut);
  return {.in = written.has(Modifier::In, Modifier::InOut) || !is_output,
          .out = is_output,
          .precise = written.has(Modifier::Precise),
          .globally_coherent = qualifiers.is_coherent,
          .is_volatile = written.has(Modifier::Volatile),
          .linear = written.has(Modifier::Linear),
          .centroid = written.has(Modifier::Centroid),
          .no_interpolation = written.has(Modifier::NoInterpolation),
          .no_perspective = written.has(Modifier::NoPerspective),
          .sample = written.has(Modifier::Sample)};
}

}  // namespace

ir::Scalar ModuleLowering::word_scalar(const Variable& bit_field) {
  const ir::Scalar scalar = ir_scalar(bit_field.type->scalar);
  return scalar == ir::Scalar::Bool ? ir::Scalar::U32 : scalar;
}

const Type* ModuleLowering::texel_type(const Type* element) {
  const ScalarKind scalar = first_leaf(element)->scalar;
  return types->scalar_or_vector(scalar == ScalarKind::Bool ? ScalarKind::Uint : scalar,
                                 static_cast<uint32_t>(leaf_count(element)));
}

ir::Type ModuleLowering::lower_new(const Type* type) {
  // The checker limits the depth of types, except through buffer pointers and inline SPIR-V types.
  const Override depth(type_depth_, type_depth_ + 1);
  if (type_depth_ > 4 * kMaxTypeDepth) {
    module.compilation.diagnostics.fatal(type_location_, msg::types_lead_too_deep(4 * kMaxTypeDepth));
  }
  const ir::Scalar scalar = ir_scalar(type->scalar);
  switch (type->kind) {
    case TypeKind::Matrix:
      if (type->rows > 1 && type->columns > 1)
        return module.types.matrix(ir::numeric_type(scalar, type->columns), type->rows);
      [[fallthrough]];
    case TypeKind::Scalar:
    case TypeKind::Vector:
    case TypeKind::Enum:
      if (type->is_long_vector()) return module.types.array(ir::numeric_type(scalar), type->count);
      return ir::numeric_type(scalar, type->components());
    case TypeKind::Array: return module.types.array(lower(type->element.type), type->count, type->length);
    case TypeKind::Struct: return lower_struct(*type->record);
    case TypeKind::Object: return lower_object(type);
    case TypeKind::Spirv: return lower_spirv_type(type);
    case TypeKind::String:
    case TypeKind::Function:
    case TypeKind::Dependent:
    case TypeKind::Ignored:
      module.compilation.diagnostics.fatal(type_location_, msg::type_not_storable(types->text(type)));
    default: return ir::kVoid;
  }
}

ir::Type ModuleLowering::lower_struct(const Record& record) {
  // Recorded before the fields are lowered, since one may be a pointer to this struct.
  const ir::Type type = record.type->lowered = module.types.declare_struct(record.name);
  require(*record.annotations);
  SmallVector<ir::Field, 16> fields;
  if (record.base) {
    const ir::Declaration base{
        .kind = ir::DeclarationKind::BaseClass, .location = record.location, .type = lower(record.base)};
    fields.push_back({base.type, module.add_declaration(base)});
  }
  for (const Variable* field : record.fields) {
    if (field->index < fields.size()) continue;
    ir::Declaration declaration = describe(*field, ir::DeclarationKind::Field);
    declaration.is_bit_field = field->bit_width != 0;
    if (field->bit_width) declaration.type = ir::numeric_type(word_scalar(*field));
    fields.push_back({declaration.type, module.add_declaration(declaration)});
  }
  module.types.define_struct(type, fields);
  return type;
}

ir::Type ModuleLowering::lower_object(const Type* type) {
  const Type* element = type->element.type;
  if (type->is_patch()) return module.types.array(lower(element), type->count);
  if (type->is(ObjectKind::RayQuery)) return module.types.ray_query();
  if (type->is(ObjectKind::BufferPointer)) return module.types.address(lower(element), type->count);
  ir::ResourceInfo info = info_of(type->object).resource;
  if (info.kind == ir::ResourceKind::ByteAddressBuffer) return module.types.resource(info, ir::kUint);
  if (info.kind == ir::ResourceKind::Image) element = texel_type(element);
  info.tracked =
      info.is_of_node() && element && element->record->annotations->find(ir::AttributeKind::NodeTrackSharing);
  const ir::Type handle = module.types.resource(info, element ? lower(element) : ir::kVoid);
  if (info.kind != ir::ResourceKind::NodeOutput) return handle;
  const ir::Type handle_and_index[] = {handle, ir::kUint};
  return module.types.tuple(handle_and_index);
}

ir::Type ModuleLowering::lower_spirv_type(const Type* type) {
  ir::OpaqueType opaque{type->count,
                        {},
                        static_cast<uint32_t>(type->arguments[0].value),
                        static_cast<uint32_t>(type->arguments[1].value)};
  for (const TemplateValue& argument : type->arguments.subspan(2)) {
    const Type* operand = argument.type.type;
    if (!operand->is(TypeKind::SpirvOperand)) {
      opaque.operands.push_back({lower(operand)});
      continue;
    }
    const ir::Value constant = module.constants.scalar(ir_scalar(operand->element->scalar),
                                                       static_cast<uint64_t>(operand->arguments[0].value));
    opaque.operands.push_back({{}, constant, operand->count != 0});
  }
  module.opaque_types.push_back(std::move(opaque));
  return module.types.opaque(static_cast<uint32_t>(module.opaque_types.size() - 1));
}

ir::Declaration ModuleLowering::describe(const Variable& variable, ir::DeclarationKind kind) {
  return describe(kind, variable, variable.type, variable.modifiers, *variable.annotations);
}

ir::Declaration ModuleLowering::describe(ir::DeclarationKind kind, const Entity& entity, QualifiedType type,
                                         syntax::ModifierSet modifiers, const Annotations& annotations) {
  if (annotations.has_centroid_suffix) modifiers.add(Modifier::Centroid);
  QualifiedType inner{type->without_arrays(), type.qualifiers};
  if (inner->is(TypeKind::Object) && inner->element.type && !inner->is(ObjectKind::BufferPointer)) {
    inner = {inner->element->without_arrays(), inner->element.qualifiers};
  }
  ir::SourceShape shape{.minimum_precision = inner->is_numeric() && is_minimum_precision(inner->scalar)};
  if (inner->is(TypeKind::Matrix)) {
    const bool defaults_to_rows = module.compilation.options.dialect.matrix_order == MatrixOrder::RowMajor;
    shape.rows = inner->rows;
    shape.columns = static_cast<uint8_t>(inner->columns);
    shape.row_major = inner.qualifiers.row_major || (defaults_to_rows && !inner.qualifiers.column_major);
  }
  shape.is_half = inner->is_numeric() && inner->scalar == ScalarKind::Half;
  shape.is_enum = inner->is(TypeKind::Enum);
  // Volatility is tracked per variable, so one volatile field makes the whole global volatile.
  if (kind == ir::DeclarationKind::Global && inner->record && inner->record->has_volatile_fields)
    modifiers.add(Modifier::Volatile);
  require(annotations);
  if (entity.location) type_location_ = entity.location;
  return {.kind = kind,
          .name = entity.name,
          .location = entity.location,
          .type = lower(type.type),
          .shape = shape,
          .modifiers = lower_modifiers(modifiers, type.qualifiers),
          .role = kind == ir::DeclarationKind::Parameter ? role_of(type.type, modifiers) : ir::ParameterRole::Plain,
          .semantic = annotations.semantic,
          .semantic_location = annotations.semantic_location,
          .bound_register = annotations.bound_register,
          .pack_offset = annotations.pack_offset,
          .attributes = annotations.attributes};
}

}  // namespace hlslc::frontend
