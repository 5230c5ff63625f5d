#include "backend/interface/signature.h"

#include <algorithm>

#include "backend/interface/direct3d9_colours.h"
#include "backend/interface/linked_locations.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/small_vector.h"

namespace hlslc::backend {
namespace {

using ir::AttributeKind;
using ir::Scalar;
using ir::Space;
using ir::Type;
using ir::TypeKind;
using ir::Value;

constexpr uint32_t kTriangleVertices = 3;
constexpr uint32_t kRenderTargets = 8;

constexpr SystemValue kPrimitiveIndices = {"indices", port::MeshPrimitiveOut, 0, kNoBuiltIn, Scalar::U32, 0, 0};
constexpr SystemValue kFlatIndices = {"indices", port::MeshPrimitiveOut, 0, kNoBuiltIn, Scalar::U32, 1,
                                      0,         Adaptation::FlatIndices};

bool is_distance(const Varying& varying) {
  return varying.built_in != kNoBuiltIn && varying.meaning->adaptation == Adaptation::Distance;
}
bool has_interpolation(ir::Modifiers modifiers) {
  return modifiers.linear || modifiers.centroid || modifiers.no_perspective || modifiers.sample;
}

bool calls_attribute_at_vertex(const ir::Module& module) {
  return std::ranges::any_of(module.functions, [](const ir::Function& function) {
    return std::ranges::find(function.body.instructions, ir::Op::AttributeAtVertex, &ir::Instruction::op) !=
           function.body.instructions.end();
  });
}

// Whether the type holds anything that a rasteriser cannot interpolate.
bool needs_flat(const ir::TypeTable& types, Type type) {
  type = types.without_arrays(type);
  if (types[type].kind != TypeKind::Struct)
    return types[type].scalar != Scalar::F32 && types[type].scalar != Scalar::F16;
  return std::ranges::any_of(types.fields(type), [&](const ir::Field& field) { return needs_flat(types, field.type); });
}

// Stage variables are copied scalar by scalar, so their size must be bounded. The limits are far above a device's,
// which has room for about 128 scalars and 256 vertices.
void check_size(const ir::Module& module, ir::DeclarationId declaration, Type type, uint32_t vertex_count) {
  constexpr uint64_t kMostScalars = 4096;
  constexpr uint64_t kMostScalarsInAll = 1 << 18;
  const uint64_t scalars = scalar_count(module.types, type);
  if (scalars <= kMostScalars && std::max<uint64_t>(scalars, 1) * vertex_count <= kMostScalarsInAll) return;
  module.compilation.diagnostics.fatal(module[declaration].location,
                                       msg::signature_too_large(kMostScalars, kMostScalarsInAll));
}

}  // namespace

uint32_t scalar_count(const ir::TypeTable& types, Type type) {
  const ir::TypeInfo info = types[type];
  if (info.kind == TypeKind::Array || info.kind == TypeKind::Matrix)
    return info.count * scalar_count(types, info.element);
  if (info.kind != TypeKind::Struct) return info.count;
  uint32_t count = 0;
  for (const ir::Field& field : types.fields(type)) count += scalar_count(types, field.type);
  return count;
}

Value built_in_variable(ir::Module& module, Interface& interface, uint32_t entry_point, uint32_t built_in, Space space,
                        Type type) {
  for (const StageVariable& variable : interface.stage_variables) {
    if (variable.entry_point == entry_point && variable.built_in == built_in &&
        module.globals[variable.global.index()].space == space) {
      return variable.global;
    }
  }
  interface.stage_variables.push_back({module.add_global(space, type, {}), entry_point, {}, built_in});
  return interface.stage_variables.back().global;
}

Signature::Signature(ir::Module& module, Interface& interface, uint32_t entry_point)
    : module_(module),
      interface_(interface),
      diagnostics_(module.compilation.diagnostics),
      entry_point_(entry_point),
      stage_(module.entry_points[entry_point].stage),
      first_varying_(interface.varyings.size()),
      first_variable_(interface.stage_variables.size()),
      rules_(module.compilation.rules) {}

Bundle Signature::add(ir::DeclarationId declaration, Type type, uint32_t port, uint32_t vertex_count, uint32_t stream) {
  check_size(module_, declaration, type, vertex_count);
  const Bundle bundle{type, vertex_count, static_cast<uint32_t>(interface_.varyings.size())};
  Inherited inherited;
  flatten(declaration, type, {.port = port, .vertex_count = vertex_count, .stream = stream}, inherited);
  return bundle;
}

Bundle Signature::add_primitive_indices(ir::DeclarationId declaration, Type type, uint32_t primitive_count) {
  check_size(module_, declaration, type, primitive_count);
  const Bundle bundle{type, primitive_count, static_cast<uint32_t>(interface_.varyings.size())};
  const bool is_flat = interface_.features.uses_nv_mesh_shaders();
  const uint32_t built_in = is_flat ? uint32_t{spv::BuiltInPrimitiveIndicesNV}
                                    : spv::BuiltInPrimitivePointIndicesEXT + module_.types[type].count - 1;
  interface_.varyings.push_back({type,
                                 declaration,
                                 port::MeshPrimitiveOut,
                                 primitive_count,
                                 {},
                                 is_flat ? &kFlatIndices : &kPrimitiveIndices,
                                 built_in});
  return bundle;
}

void Signature::flatten(ir::DeclarationId id, Type type, Varying context, Inherited& inherited) {
  const ir::Declaration& declaration = module_[id];
  const ir::Modifiers own = declaration.modifiers;
  const bool is_precise = context.modifiers.precise || own.precise;
  if (has_interpolation(own) || own.no_interpolation) context.modifiers = own;
  context.modifiers.precise = is_precise;

  Inherited from_here;
  if (declaration.semantic) {
    const std::string_view text = module_.text(declaration.semantic);
    from_here = {split_semantic(text), text,
                 declaration.semantic_location ? declaration.semantic_location : declaration.location};
  }
  Inherited& source = inherited.semantic ? inherited : from_here;
  if (module_.types[type].kind == TypeKind::Struct) {
    for (const ir::Field& field : module_.types.fields(type)) flatten(field.declaration, field.type, context, source);
    return;
  }
  context.type = type;
  context.declaration = id;
  add_varying(context, source);
}

void Signature::add_varying(Varying varying, Inherited& inherited) {
  const ir::Declaration& declaration = module_[varying.declaration];
  if (!inherited.semantic && !rules_.varyings_are_lax) {
    if (declaration.kind == ir::DeclarationKind::Result) {
      return diagnostics_.report(declaration.location, msg::result_needs_semantic);
    }
    return diagnostics_.report(declaration.location,
                               msg::needs_semantic(module_.text(declaration.name), describe_port(varying.port)));
  }
  if (inherited.semantic && inherited.text.empty()) {
    inherited.text =
        module_.compilation.arena.copy_text(format_text("{}{}", inherited.semantic->name, ++inherited.semantic->index));
  }
  varying.semantic = std::exchange(inherited.text, {});
  varying.meaning = resolve(varying, inherited.location);
  if (!varying.meaning) return;
  // Only the first stream is rasterised, so system values mean nothing in the others.
  varying.built_in =
      (varying.meaning->built_in_ports & varying.port) && !varying.stream ? varying.meaning->built_in : kNoBuiltIn;
  if (varying.built_in == spv::BuiltInBaryCoordKHR && varying.modifiers.no_perspective) {
    varying.built_in = spv::BuiltInBaryCoordNoPerspKHR;
  }
  check_type(varying, inherited.location);
  interface_.varyings.push_back(varying);
}

const SystemValue* Signature::resolve(const Varying& varying, SourceLocation where) const {
  const ir::Declaration& declaration = module_[varying.declaration];
  const ir::Attribute* attribute = declaration.find(AttributeKind::BuiltIn);
  if (!attribute && declaration.kind == ir::DeclarationKind::Result) {
    attribute = module_[declaration.parent].find(AttributeKind::BuiltIn);
  }
  const std::string_view name = attribute ? module_.text(attribute->arguments[0].text) : varying.semantic;
  if (const SystemValue* legacy = attribute ? nullptr : legacy_meaning(varying)) return legacy;
  const SystemValue* meaning =
      attribute ? find_vulkan_built_in(name) : find_system_value(split_semantic(name).name, varying.port);
  const std::string_view noun = attribute ? "built-in" : "semantic";
  if (attribute) where = attribute->location;
  if (rules_.varyings_are_lax && is_output(varying) && stage_ == Stage::Compute) {
    diagnostics_.report(declaration.location, msg::compute_shader_output);
    return nullptr;
  }
  if (rules_.varyings_are_lax && !attribute &&
      !(meaning && ((meaning->built_in_ports | meaning->plain_ports) & varying.port))) {
    return find_system_value("", varying.port);
  }
  const std::string_view stem = split_semantic(name).name;
  if (const std::string_view meant = meaning || attribute ? "" : closest_system_value(stem, varying.port);
      !meant.empty()) {
    // An index that was written stays, but not one that comes from an array or a struct.
    const std::string_view written = declaration.semantic ? module_.text(declaration.semantic) : "";
    diagnostics_.report(where, msg::misspelt_semantic(name, meant));
    if (written.starts_with(stem))
      diagnostics_.offer_fix({Edit::replace(where, std::string(meant).append(written.substr(stem.size())))});
  } else if (!meaning) {
    diagnostics_.report(where, msg::unknown_semantic(name, attribute ? "built-in" : "system value"));
  } else if (!((meaning->built_in_ports | meaning->plain_ports) & varying.port)) {
    diagnostics_.report(where, msg::semantic_misplaced(noun, name, describe_port(varying.port)));
    return nullptr;
  }
  return meaning;
}

void Signature::check_type(const Varying& varying, SourceLocation where) const {
  const ir::Declaration& declaration = module_[varying.declaration];
  const ir::TypeInfo element = module_.types[module_.types.without_arrays(varying.type)];
  const bool is_numeric =
      element.kind == TypeKind::Scalar || element.kind == TypeKind::Vector || element.kind == TypeKind::Matrix;
  for (Type array = varying.type; module_.types[array].kind == TypeKind::Array; array = module_.types[array].element)
    require_fixed_length(module_, array, declaration.location);
  const bool is_plain = varying.built_in == kNoBuiltIn;
  const uint32_t scalars = scalar_count(module_.types, varying.type);
  if (module_.types.contains_resource(varying.type) || !scalars ||
      !(is_numeric || (is_plain && element.kind == TypeKind::Struct))) {
    return diagnostics_.report(where, msg::stage_variable_type(varying.semantic, describe_port(varying.port)));
  }
  if (rules_.varyings_are_lax) return;
  if (varying.port == port::PixelIn && is_numeric && !ir::is_float(element.scalar) &&
      has_interpolation(declaration.modifiers)) {
    diagnostics_.report(where, msg::interpolated_integer(module_.text(declaration.name)));
  }
  if (varying.meaning->adaptation == Adaptation::Target) {
    const uint32_t first = split_semantic(varying.semantic).index;
    const uint32_t count = is_numeric && element.kind != TypeKind::Matrix
                               ? scalars / scalar_count(module_.types, module_.types.without_arrays(varying.type))
                               : 1;
    if (first >= kRenderTargets) {
      diagnostics_.report(where, msg::no_such_render_target(varying.semantic, kRenderTargets - 1));
    } else if (first + count > kRenderTargets) {
      diagnostics_.report(where, msg::render_target_array_too_long(kRenderTargets - 1));
    }
  }
  if (is_plain) return;
  const SystemValue& meaning = *varying.meaning;
  const uint32_t capacity = meaning.lanes * std::max<uint32_t>(meaning.array_length, 1);
  if (meaning.scalar == Scalar::F32 && !ir::is_float(element.scalar)) {
    diagnostics_.report(where, msg::semantic_needs_float(varying.semantic));
  } else if (meaning.scalar != Scalar::F32 && ir::is_float(element.scalar) &&
             varying.built_in != spv::BuiltInFrontFacing) {
    diagnostics_.report(where, msg::semantic_needs_integer(varying.semantic));
  } else if (!is_distance(varying) && scalars > capacity) {
    diagnostics_.report(where, msg::semantic_too_wide(varying.semantic, scalars, capacity));
  } else if (varying.built_in == spv::BuiltInPosition && is_output(varying) &&
             (module_.types[varying.type].count != capacity || scalars != capacity ||
              element.kind != TypeKind::Vector || element.scalar == Scalar::F64 || declaration.shape.rows)) {
    diagnostics_.report(where, msg::semantic_needs_float4(varying.semantic));
  }
}

void Signature::check_duplicates() const {
  HashIndex seen;
  const std::span<const Varying> all = varyings();
  // Inputs may repeat a semantic under FXC's rules, and in these stages, which have no input signature.
  const bool may_share = rules_.inputs_may_share_semantic || stage_ == Stage::Compute ||
                         stage_ == Stage::Amplification || stage_ == Stage::Mesh || is_node(stage_);
  for (uint32_t i = 0; i < all.size(); ++i) {
    const Varying& varying = all[i];
    if (may_share && !is_output(varying)) continue;
    // A patch constant function may repeat the hull shader's inputs, so each function's ports are checked separately.
    const uint32_t group = varying.port & (port::PerPatch | port::PatchIn) ? varying.port : is_output(varying);
    const bool by_name = varying.built_in == kNoBuiltIn || is_distance(varying);
    uint64_t hash = hash_combine(uint64_t{group} << 2 | varying.stream, uint64_t{varying.built_in} << 32);
    for (const char letter : by_name ? varying.semantic : "") hash = hash_combine(hash, static_cast<uint8_t>(letter));
    const uint32_t earlier = seen.find(hash, [&](uint32_t number) {
      const Varying& other = all[number - 1];
      return other.built_in == varying.built_in && (!by_name || other.semantic == varying.semantic);
    });
    if (!earlier) {
      seen.insert(hash, i + 1);
      continue;
    }
    diagnostics_.report(module_[varying.declaration].location,
                        msg::repeated_semantic(is_output(varying) ? "output" : "input", varying.semantic));
    diagnostics_.report(module_[all[earlier - 1].declaration].location, msg::note_first_use);
  }
}

Type Signature::without_bools(Type type) {
  const ir::TypeInfo info = module_.types[type];
  switch (info.kind) {
    case TypeKind::Array: return module_.types.array(without_bools(info.element), info.count);
    case TypeKind::Matrix: return module_.types.matrix(without_bools(info.element), info.count);
    case TypeKind::Struct: {
      SmallVector<Type> members;
      bool changed = false;
      for (uint32_t i = 0; i < info.count; ++i) {
        members.push_back(without_bools(module_.types.member(type, i)));
        changed = changed || members.back() != module_.types.member(type, i);
      }
      return changed ? module_.types.tuple(members) : type;
    }
    default: return info.scalar == Scalar::Bool ? ir::numeric_type(Scalar::U32, info.count) : type;
  }
}

Type Signature::variable_type(const Varying& varying) {
  const SystemValue& meaning = *varying.meaning;
  if (meaning.adaptation == Adaptation::FlatIndices) {
    return module_.types.array(ir::kUint, varying.vertex_count * module_.types[varying.type].count);
  }
  Type type = without_bools(varying.type);
  // DXC declares an enum as int, and engines choose their vertex formats to match.
  if (module_[varying.declaration].shape.is_enum && type == ir::kUint) type = ir::kInt;
  // An effect's stages may declare one semantic with different widths. Vulkan forbids that, so all use four lanes.
  if (is_linked(varying) && module_.types[type].kind <= TypeKind::Vector &&
      ir::bit_width(module_.types[type].scalar) < 64) {
    type = ir::numeric_type(module_.types[type].scalar, 4);
  }
  if (varying.built_in != kNoBuiltIn && meaning.lanes) {
    const Scalar declared = module_.types[module_.types.without_arrays(varying.type)].scalar;
    const bool is_signed = meaning.scalar == Scalar::U32 && ir::is_signed(declared);
    type = ir::numeric_type(is_signed ? Scalar::I32 : meaning.scalar, meaning.lanes);
    if (meaning.array_length) type = module_.types.array(type, meaning.array_length);
  }
  return varying.vertex_count ? module_.types.array(type, varying.vertex_count) : type;
}

StageDecorations Signature::decorations(const Varying& varying) const {
  StageDecorations result;
  const bool is_plain = varying.built_in == kNoBuiltIn;
  result.patch = (varying.port & port::PerPatch) && (is_plain || varying.meaning->array_length);
  result.per_primitive = varying.port == port::MeshPrimitiveOut && varying.meaning != &kPrimitiveIndices &&
                         varying.meaning != &kFlatIndices;
  result.per_vertex = varying.port == port::PixelIn && varying.vertex_count;
  if (!(varying.port & (port::PixelIn | port::VertexOut | port::MeshVertexOut))) return result;
  if (!is_plain && varying.meaning->built_in != spv::BuiltInBaryCoordKHR) return result;

  const ir::Modifiers modifiers = result.per_vertex ? module_[varying.declaration].modifiers : varying.modifiers;
  const ir::TypeInfo info = module_.types[varying.type];
  if (varying.port == port::PixelIn && !result.per_vertex && needs_flat(module_.types, varying.type)) {
    result.flat = true;
    return result;
  }
  // Vulkan ignores Flat on outputs, but this matches DXC, which marks integers except in arrays and `out` parameters.
  const bool is_integer = info.kind <= TypeKind::Matrix && !ir::is_float(info.scalar) &&
                          module_[varying.declaration].kind != ir::DeclarationKind::Parameter;
  result.flat = is_plain && (modifiers.no_interpolation ||
                             (is_integer && !has_interpolation(modifiers) && !rules_.varyings_are_lax));
  result.no_perspective = is_plain && modifiers.no_perspective;
  result.centroid = modifiers.centroid || (module_.model_rules.colours_are_centroid && varying.port == port::PixelIn &&
                                           is_interpolated_colour(varying));
  result.sample = modifiers.sample;
  return result;
}

void Signature::make_variable(Varying& varying) {
  const ir::Declaration& declaration = module_[varying.declaration];
  const Space space = is_output(varying) ? Space::Output : Space::Input;
  if (varying.built_in == spv::BuiltInHelperInvocation || &owner_of(varying) != &varying) return;
  // A pixel shader may declare these two, so that it can share a struct with the stage before. Both read as zero, which
  // is right for the first, since a culled primitive has no pixels.
  if (varying.built_in == spv::BuiltInCullPrimitiveEXT && varying.port == port::PixelIn) return;
  if (varying.built_in == spv::BuiltInPointSize && varying.port == port::PixelIn) {
    return diagnostics_.report(declaration.location, msg::point_size_input(module_.text(declaration.name)));
  }
  if (is_linked(varying) && !is_output(varying)) {
    const uint32_t location = linked_location(varying);
    if (location < 64 && (interface_.linkage->unwritten_inputs >> location & 1)) return;
  }
  if (reads_vertices_ && varying.port == port::PixelIn && varying.built_in == kNoBuiltIn &&
      varying.modifiers.no_interpolation) {
    if (without_bools(varying.type) != varying.type) {
      diagnostics_.report(declaration.location, msg::flat_bool_per_vertex);
    }
    varying.vertex_count = kTriangleVertices;
  }
  const Type type = variable_type(varying);
  std::vector<StageVariable>& variables = interface_.stage_variables;
  if (varying.built_in != kNoBuiltIn) {
    const size_t known = variables.size();
    varying.global = built_in_variable(module_, interface_, entry_point_, varying.built_in, space, type);
    if (variables.size() == known) return;
    module_.globals[varying.global.index()].declaration = varying.declaration;
  } else {
    varying.global = module_.add_global(space, type, varying.declaration);
    variables.push_back({varying.global, entry_point_});
  }
  if (varying.stream) variables.back().stream = varying.stream;
  variables.back().semantic = varying.semantic;
  variables.back().decorations = decorations(varying);
}

// All of a direction's clip distances share one array, in the order of their semantic indices. So do cull distances.
void Signature::pack_distances(uint32_t built_in, bool of_outputs) {
  SmallVector<Varying*> parts;
  for (Varying& varying : varyings()) {
    if (varying.built_in == built_in && is_output(varying) == of_outputs) parts.push_back(&varying);
  }
  if (parts.empty()) return;
  std::ranges::stable_sort(parts, {}, [](const Varying* part) { return split_semantic(part->semantic).index; });
  uint32_t length = 0;
  for (Varying* part : parts) {
    part->first_scalar = length;
    length += scalar_count(module_.types, part->type);
  }
  Type type = module_.types.array(ir::kFloat, length);
  if (parts[0]->vertex_count) type = module_.types.array(type, parts[0]->vertex_count);
  const Value global =
      built_in_variable(module_, interface_, entry_point_, built_in, of_outputs ? Space::Output : Space::Input, type);
  interface_.stage_variables.back().semantic = parts[0]->semantic;
  for (Varying* part : parts) part->global = global;
}

void Signature::finish() {
  prefer_modern_position();
  if (!rules_.varyings_are_lax) check_duplicates();
  if (diagnostics_.error_count()) return;
  const auto is_flat_input = [](const Varying& varying) {
    return varying.port == port::PixelIn && varying.modifiers.no_interpolation;
  };
  reads_vertices_ = std::ranges::any_of(varyings(), is_flat_input) && calls_attribute_at_vertex(module_);
  // Semantics with a fixed location claim it before the others look for a free one.
  for (const Varying& varying : varyings()) {
    if (is_linked(varying) && fixed_location(split_semantic(varying.semantic))) linked_location(varying);
  }
  for (Varying& varying : varyings()) {
    if (!is_distance(varying)) make_variable(varying);
  }
  for (const bool of_outputs : {false, true}) {
    pack_distances(spv::BuiltInClipDistance, of_outputs);
    pack_distances(spv::BuiltInCullDistance, of_outputs);
    assign_locations(of_outputs);
  }
  for (Varying& varying : varyings()) varying.global = owner_of(varying).global;
}

}  // namespace hlslc::backend
