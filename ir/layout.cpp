#include "ir/layout.h"

#include <algorithm>
#include <bit>

namespace hlslc::ir {
namespace {

constexpr uint32_t round_up(uint32_t value, uint32_t multiple) { return (value + multiple - 1) / multiple * multiple; }

std::optional<uint32_t> register_offset(const Declaration& field) {
  if (!field.bound_register || field.bound_register->register_class != 'c') return std::nullopt;
  return field.bound_register->number * kRegisterSize;
}

std::optional<uint32_t> explicit_offset(const Declaration& field) {
  if (const Attribute* offset = field.find(AttributeKind::Offset)) {
    return static_cast<uint32_t>(offset->arguments[0].integer);
  }
  return field.pack_offset ? field.pack_offset : register_offset(field);
}

// Rebases a member's `straddling_starts` mask to the aggregate that holds the member at `offset`.
uint16_t seen_from_before(uint16_t starts, uint32_t offset) {
  return std::rotr(starts, static_cast<int>(offset % kRegisterSize));
}

}  // namespace

LayoutRule layout_rule(const Options& options, BufferClass buffer) {
  if (buffer == BufferClass::NodeRecord) return kNaturalLayout;
  const bool is_constant = buffer == BufferClass::Constant;
  switch (options.target.layout) {
    case BufferLayout::Default: return is_constant ? LayoutRule::RelaxedStd140 : LayoutRule::RelaxedStd430;
    case BufferLayout::OpenGl: return is_constant ? LayoutRule::Std140 : LayoutRule::Std430;
    case BufferLayout::DirectX:
      return buffer == BufferClass::Storage ? LayoutRule::Scalar : LayoutRule::DirectXConstant;
    case BufferLayout::Scalar: break;
  }
  return LayoutRule::Scalar;
}

LayoutEngine::LayoutEngine(const Module& module, BufferClass buffer)
    : module_(module),
      rule_(layout_rule(module.compilation.options, buffer)),
      pads_straddling_structs_(buffer == BufferClass::PaddedTexture || buffer == BufferClass::PaddedStorage) {}

bool LayoutEngine::pads_to_registers() const {
  return rule_ == LayoutRule::Std140 || rule_ == LayoutRule::RelaxedStd140 || rule_ == LayoutRule::DirectXConstant;
}

bool LayoutEngine::is_spread(Type vector, SourceShape shape) const {
  return rule_ == LayoutRule::DirectXConstant && module_.types[vector].kind == TypeKind::Vector &&
         (shape.row_major ? shape.rows : shape.columns) > 1;
}

Layout LayoutEngine::vector_layout(Scalar scalar, uint32_t lanes) const {
  const uint32_t lane_size = bit_width(scalar) / 8;
  if (rule_ == LayoutRule::Scalar || rule_ == LayoutRule::DirectXConstant) return {lanes * lane_size, lane_size};
  return {lanes * lane_size, (lanes == 3 ? 4 : lanes) * lane_size};
}

Layout LayoutEngine::array_layout(Layout element, uint32_t count) const {
  const uint32_t alignment = pads_to_registers() ? round_up(element.alignment, kRegisterSize) : element.alignment;
  const uint32_t stride = round_up(std::max(element.size, 1U), alignment);
  if (rule_ == LayoutRule::Scalar && !element.size) return {0, alignment, stride};
  // DirectX does not pad the last element, so the next member can share its register.
  if (rule_ == LayoutRule::DirectXConstant && count) return {stride * (count - 1) + element.size, alignment, stride};
  return {stride * count, alignment, stride};
}

Layout LayoutEngine::matrix_layout(TypeInfo matrix, bool row_major) const {
  const uint32_t rows = matrix.count;
  const uint32_t columns = module_.types[matrix.element].count;
  return array_layout(vector_layout(matrix.scalar, row_major ? columns : rows), row_major ? rows : columns);
}

Layout LayoutEngine::layout(Type type, SourceShape shape) {
  const TypeInfo info = module_.types[type];
  switch (info.kind) {
    case TypeKind::Scalar:
    case TypeKind::Vector:
      return is_spread(type, shape) ? array_layout(vector_layout(info.scalar, 1), info.count)
                                    : vector_layout(info.scalar, info.count);
    case TypeKind::Matrix: return matrix_layout(info, shape.row_major);
    case TypeKind::Array: return array_layout(layout(info.element, shape), info.count);
    case TypeKind::Struct: return measure_struct(type).layout;
    case TypeKind::Address: return vector_layout(Scalar::U64, 1);
    case TypeKind::Opaque: {
      const OpaqueType& opaque = module_.opaque_types[info.detail];
      return {opaque.size, std::max(opaque.alignment, 1U)};
    }
    default: return {};
  }
}

// The first place for a field at or after `offset`.
uint32_t LayoutEngine::place(uint32_t offset, Type type, Layout field) const {
  if (rule_ == LayoutRule::DirectXConstant && module_.compilation.rules.uniforms_start_registers)
    return round_up(offset, kRegisterSize);
  const TypeInfo info = module_.types[type];
  const bool is_glslang = module_.compilation.rules.lays_out_as_glslang;
  const bool packs_vectors =
      rule_ == LayoutRule::DirectXConstant || (is_relaxed() && !(is_glslang && bit_width(info.scalar) == 64));
  if (!packs_vectors || info.kind != TypeKind::Vector || field.stride || field.alignment > kRegisterSize) {
    return round_up(offset, field.alignment);
  }
  offset = round_up(offset, bit_width(info.scalar) / 8);
  const bool straddles = offset % kRegisterSize + field.size > kRegisterSize;
  return straddles ? round_up(offset, kRegisterSize) : offset;
}

bool LayoutEngine::is_aligned(uint32_t offset, Type type, SourceShape shape) {
  if (rule_ == LayoutRule::DirectXConstant) {
    return LayoutEngine(module_, LayoutRule::Scalar).is_aligned(offset, type, shape);
  }
  return place(offset, type, layout(type, shape)) == offset;
}

uint16_t LayoutEngine::straddling_starts(Type type) {
  const TypeInfo info = module_.types[type];
  if (info.kind == TypeKind::Struct) return measure_struct(type).straddling_starts;
  if (info.kind == TypeKind::Vector) {
    const uint32_t size = layout(type).size;
    return size > kRegisterSize ? 0 : static_cast<uint16_t>(UINT32_MAX << (kRegisterSize + 1 - size));
  }
  if (module_.types[module_.types.without_arrays(type)].kind != TypeKind::Struct) return 0;
  const uint16_t element = straddling_starts(info.element);
  const uint32_t stride = layout(type).stride;
  uint16_t starts = element;
  for (uint32_t i = 1; i < std::min(info.count, kRegisterSize); ++i) starts |= seen_from_before(element, i * stride);
  return starts;
}

void LayoutEngine::find_straddles(Type type, StructLayout& result) {
  const std::span<const Field> fields = module_.types.fields(type);
  for (size_t i = 0; i < fields.size(); ++i) {
    result.straddling_starts |= seen_from_before(straddling_starts(fields[i].type), result.offsets[i]);
  }
  if (!pads_straddling_structs_) return;
  uint32_t& alignment = result.layout.alignment;
  for (uint32_t start = alignment; start < kRegisterSize; start += alignment) {
    if (result.straddling_starts >> start & 1) alignment = kRegisterSize;
  }
}

const LayoutEngine::StructLayout& LayoutEngine::measure_struct(Type type) {
  const uint32_t slot = module_.types[type].detail;
  if (slot < struct_numbers_.size() && struct_numbers_[slot]) return structs_[struct_numbers_[slot] - 1];

  const std::span<const Field> fields = module_.types.fields(type);
  StructLayout result{{}, std::vector<uint32_t>(fields.size())};
  uint32_t& end = result.layout.size;
  // glslang packs vectors by the relaxed rules, except in $Globals, but gives each struct its size under the strict
  // ones.
  const bool is_glslang = is_relaxed() && module_.compilation.rules.lays_out_as_glslang;
  const Symbol name = module_.types.name(type);
  const bool is_strict = is_glslang && name && module_.text(name) == kGlobalsName;
  uint32_t strict_end = 0;
  // Members with register(c#) are placed first, and the others follow the highest of them.
  for (const bool with_register : {true, false}) {
    uint32_t next = end;
    for (size_t i = 0; i < fields.size(); ++i) {
      const Declaration& declaration = module_[fields[i].declaration];
      if (register_offset(declaration).has_value() != with_register) continue;
      const Layout field = layout(fields[i].type, declaration.shape);
      const uint32_t free_place = is_strict ? round_up(next, field.alignment) : place(next, fields[i].type, field);
      result.offsets[i] = explicit_offset(declaration).value_or(free_place);
      strict_end = round_up(strict_end, field.alignment) + field.size;
      next = end = std::max(end, result.offsets[i] + field.size);
      result.layout.alignment = std::max(result.layout.alignment, field.alignment);
    }
  }
  if (is_glslang) end = std::max(end, strict_end);
  if (rule_ == LayoutRule::RelaxedStd430) find_straddles(type, result);
  if (pads_to_registers()) result.layout.alignment = round_up(result.layout.alignment, kRegisterSize);
  if (rule_ != LayoutRule::DirectXConstant) end = round_up(end, result.layout.alignment);

  if (slot >= struct_numbers_.size()) struct_numbers_.resize(slot + 1);
  structs_.push_back(std::move(result));
  struct_numbers_[slot] = static_cast<uint32_t>(structs_.size());
  return structs_.back();
}

BufferLayouts::BufferLayouts(const Module& module)
    : engines_{{module, BufferClass::Constant},      {module, BufferClass::Texture},
               {module, BufferClass::Storage},       {module, BufferClass::PaddedTexture},
               {module, BufferClass::PaddedStorage}, {module, BufferClass::NodeRecord}} {}

BufferClass BufferLayouts::choose(BufferClass buffer, Type contents) {
  LayoutEngine& engine = (*this)[buffer];
  if (engine.rule() != LayoutRule::RelaxedStd430 || !(engine.straddling_starts(contents) & 1)) return buffer;
  return buffer == BufferClass::Texture ? BufferClass::PaddedTexture : BufferClass::PaddedStorage;
}

}  // namespace hlslc::ir
