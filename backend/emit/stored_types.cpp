// The types of buffers and descriptors.

#include <algorithm>

#include "backend/emit/types.h"
#include "backend/interface/image_formats.h"
#include "backend/interface/type_names.h"
#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/text.h"

namespace hlslc::backend {

using ir::BufferClass;
using ir::ImageDimension;
using ir::ResourceKind;
using ir::Scalar;
using ir::Type;
using ir::TypeKind;

namespace {

constexpr uint32_t kUnknownDepth = 2;

// The bits of the memo key that distinguish stored forms of one IR type. The low three hold the BufferClass.
namespace variant {
enum : uint32_t { RowMajor = 1 << 3, Spread = 1 << 4, Block = 1 << 5, SharesEnd = 1 << 6, Bits = 1 << 7 };
}

uint32_t layout_variant(BufferClass buffer, ir::SourceShape shape, bool shares_end = false) {
  const bool has_several_registers = (shape.row_major ? shape.rows : shape.columns) > 1;
  return static_cast<uint32_t>(buffer) | (shape.rows && shape.row_major ? variant::RowMajor : 0U) |
         (has_several_registers ? variant::Spread : 0U) | (shares_end ? variant::SharesEnd : 0U);
}

uint32_t spirv_dimension(ImageDimension dimension) {
  switch (dimension) {
    case ImageDimension::D1: return spv::Dim1D;
    case ImageDimension::D3: return spv::Dim3D;
    case ImageDimension::Cube: return spv::DimCube;
    case ImageDimension::Buffer: return spv::DimBuffer;
    case ImageDimension::Subpass: return spv::DimSubpassData;
    default: return spv::Dim2D;
  }
}

void require_image_capabilities(Features& features, ir::ResourceInfo info, SourceLocation where) {
  if (info.dimension == ImageDimension::D1) {
    features.require(info.writable ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  } else if (info.dimension == ImageDimension::Buffer) {
    features.require(info.writable ? spv::CapabilityImageBuffer : spv::CapabilitySampledBuffer);
  } else if (info.dimension == ImageDimension::Subpass) {
    features.require(spv::CapabilityInputAttachment);
  } else if (info.multisampled && info.writable) {
    features.require(spv::CapabilityStorageImageMultisample, where);
    if (info.arrayed) features.require(spv::CapabilityImageMSArray, where);
  }
}

// Explicit offsets can make a type of few scalars very large.
void check_extent(const ModuleWriter& writer, uint64_t bytes) {
  if (bytes <= INT32_MAX) return;
  writer.module.compilation.diagnostics.fatal(writer.location, msg::buffer_type_too_large);
}

}  // namespace

template <typename Make>
Stored Types::memoised(Type type, uint32_t variant, Make&& make) {
  const uint64_t hash = hash_combine(uint64_t{type.index} << 8, variant);
  const uint32_t found = key_index_.find(
      hash, [&](uint32_t number) { return keys_[number - 1].type == type && keys_[number - 1].variant == variant; });
  if (found) return keys_[found - 1].stored;
  const Stored stored = make();
  keys_.push_back({type, variant, stored});
  key_index_.insert(hash, static_cast<uint32_t>(keys_.size()));
  complete_forward_pointers();
  return stored;
}

Stored Types::add_stored(SpirvId id, std::span<const Stored> members, bool changes) {
  for (const Stored member : members) changes = changes || changes_representation(member);
  stored_.push_back({id, static_cast<uint32_t>(members_.size()), changes, id});
  members_.insert(members_.end(), members.begin(), members.end());
  return {static_cast<uint32_t>(stored_.size() - 1)};
}

Stored Types::member(Stored stored, Type type, uint32_t index) const {
  if (!stored) return {};
  return members_[stored_[stored.index].first_member + (module_.types[type].kind == TypeKind::Struct ? index : 0)];
}

Stored Types::laid_out(Type type, ir::SourceShape shape, BufferClass buffer, bool shares_end) {
  const ir::TypeInfo info = module_.types[type];
  switch (info.kind) {
    case TypeKind::Scalar:
    case TypeKind::Vector:
      if (layouts_[buffer].is_spread(type, shape)) break;
      if (info.scalar != Scalar::Bool) return {};
      return memoised(type, 0, [&] {
        const Stored lane = info.count > 1 ? laid_out(ir::kBool, {}, buffer) : Stored{};
        return add_stored(value(ir::numeric_type(Scalar::U32, info.count)), {&lane, 1}, true);
      });
    case TypeKind::Matrix:
      if (!ir::is_float(info.scalar) && !shape.row_major) {
        return memoised(type, layout_variant(buffer, shape), [&] { return lay_out_columns(type, buffer); });
      }
      // SPIR-V counts a whole stride for a matrix's last column, but not for an array's last element. So a matrix whose
      // last register is shared with another member is stored as an array of vectors.
      if (ir::is_float(info.scalar) && !(shares_end && shape.row_major)) return {};
      break;
    case TypeKind::Array: break;
    case TypeKind::Struct:
      return memoised(type, layout_variant(buffer, {}, shares_end),
                      [&] { return lay_out_struct(type, buffer, module_.text(module_.types.name(type)), shares_end); });
    case TypeKind::Resource:
    case TypeKind::RayQuery: module_.compilation.diagnostics.fatal(writer_.location, msg::resource_in_buffer);
    default: return {};
  }
  return memoised(type, layout_variant(buffer, shape, shares_end),
                  [&] { return lay_out_sequence(type, shape, buffer, shares_end); });
}

// An array, or a matrix or vector that has to be stored as one.
Stored Types::lay_out_sequence(Type type, ir::SourceShape shape, BufferClass buffer, bool shares_end) {
  const ir::TypeInfo info = module_.types[type];
  const Stored element =
      laid_out(info.element, info.kind == TypeKind::Array ? shape : ir::SourceShape{}, buffer, shares_end);
  const ir::Layout layout = layouts_[buffer].layout(type, shape);
  check_extent(writer_, uint64_t{layout.stride} * info.count);
  if (!layout.size && info.count > 1) {
    module_.compilation.diagnostics.fatal(writer_.location, msg::empty_struct_array);
  }
  const SpirvId array = declare_array(id(info.element, element), type, layout.stride);
  return add_stored(array, {&element, 1},
                    info.kind == TypeKind::Vector || (info.kind == TypeKind::Matrix && ir::is_float(info.scalar)));
}

Type Types::transposed_type(Type matrix) {
  const ir::TypeInfo info = module_.types[matrix];
  return module_.types.matrix(ir::numeric_type(info.scalar, info.count), module_.types[info.element].count);
}

// SPIR-V has no matrices of integers or bools, so no decoration can make one column-major. It is stored transposed.
Stored Types::lay_out_columns(Type matrix, BufferClass buffer) {
  const Stored columns = laid_out(transposed_type(matrix), {.rows = 1, .row_major = true}, buffer);
  const Stored stored = add_stored(stored_[columns.index].id, {&columns, 1}, true);
  stored_[stored.index].transposed = columns;
  return stored;
}

Type Types::with_floats_as_bits(Type type) {
  ir::TypeTable& types = module_.types;
  const ir::TypeInfo info = types[type];
  if (info.kind <= TypeKind::Vector)
    return info.scalar == Scalar::F32 ? ir::numeric_type(Scalar::U32, info.count) : type;
  if (info.kind == TypeKind::Array) return types.with_element(type, with_floats_as_bits(info.element));
  if (info.kind != TypeKind::Struct) return type;
  Type& twin = bits_structs_[type.index];
  if (twin) return twin;
  SmallVector<ir::Field, 16> fields(types.fields(type));
  for (ir::Field& field : fields) field.type = with_floats_as_bits(field.type);
  twin = types.declare_struct(types.name(type));
  types.define_struct(twin, fields);
  return twin;
}

Stored Types::as_bits(Type type) {
  const Type bits = with_floats_as_bits(type);
  if (bits == type) return {};
  return memoised(type, variant::Bits, [&] {
    const ir::TypeInfo info = module_.types[type];
    const uint32_t distinct_members = info.kind == TypeKind::Struct ? info.count : info.kind != TypeKind::Scalar;
    SmallVector<Stored, 16> members;
    for (uint32_t i = 0; i < distinct_members; ++i) members.push_back(as_bits(module_.types.member(type, i)));
    return add_stored(value(bits), members, true);
  });
}

// An HLSL row is a SPIR-V column, so row_major becomes ColMajor, and the reverse.
void Types::decorate_matrix(SpirvId id, uint32_t member, Type type, ir::SourceShape shape, BufferClass buffer) {
  type = module_.types.without_arrays(type);
  if (module_.types[type].kind != TypeKind::Matrix || !ir::is_float(module_.types[type].scalar)) return;
  writer_.decorate_member(id, member, spv::DecorationMatrixStride, layouts_[buffer].layout(type, shape).stride);
  writer_.decorate_member(id, member, shape.row_major ? spv::DecorationColMajor : spv::DecorationRowMajor);
}

bool Types::field_shares_end(Type type, uint32_t field, BufferClass buffer, bool struct_shares_end,
                             std::span<const uint32_t> sorted_offsets) {
  ir::LayoutEngine& layout = layouts_[buffer];
  const ir::Field member = module_.types.fields(type)[field];
  const TypeKind kind = module_.types[module_.types.without_arrays(member.type)].kind;
  if (layout.rule() != ir::LayoutRule::DirectXConstant || (kind != TypeKind::Matrix && kind != TypeKind::Struct))
    return false;
  const std::span<const uint32_t> offsets = layout.field_offsets(type);
  const uint32_t size = layout.layout(member.type, module_[member.declaration].shape).size;
  const uint32_t end = offsets[field] + size;
  const uint32_t unused = -size % ir::kRegisterSize;
  if (!unused) return false;
  if (end == layout.layout(type).size) return struct_shares_end;
  const auto next = std::ranges::lower_bound(sorted_offsets, end);
  return next != sorted_offsets.end() && *next - end < unused;
}

Stored Types::lay_out_struct(Type type, BufferClass buffer, std::string_view name, bool shares_end) {
  const SmallVector<ir::Field, 16> fields(module_.types.fields(type));
  SmallVector<Stored, 16> members;
  SmallVector<SpirvId, 16> member_ids;
  const std::span<const uint32_t> offsets = layouts_[buffer].field_offsets(type);
  SmallVector<uint32_t, 16> sorted_offsets(offsets);
  std::ranges::sort(sorted_offsets);
  ++open_structs_;
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const ir::Field field = fields[i];
    members.push_back(laid_out(field.type, module_[field.declaration].shape, buffer,
                               field_shares_end(type, i, buffer, shares_end, sorted_offsets)));
    member_ids.push_back(id(field.type, members.back()));
  }
  --open_structs_;
  const SpirvId struct_id = declare_struct(type, member_ids, name);
  for (uint32_t i = 0; i < fields.size(); ++i) {
    check_extent(writer_, uint64_t{offsets[i]} +
                              layouts_[buffer].layout(fields[i].type, module_[fields[i].declaration].shape).size);
    writer_.decorate_member(struct_id, i, spv::DecorationOffset, offsets[i]);
    if (buffer == BufferClass::NodeRecord &&
        same_but_for_case(module_.text(module_[fields[i].declaration].semantic), ir::kDispatchGrid)) {
      writer_.decorate_member(struct_id, i, spv::DecorationPayloadDispatchIndirectAMDX);
    }
    if (!changes_representation(members[i]))
      decorate_matrix(struct_id, i, fields[i].type, module_[fields[i].declaration].shape, buffer);
  }
  return add_stored(struct_id, members, false);
}

void Types::mark_storage_block(SpirvId id) {
  writer_.decorate(id, writer_.features.version() >= 4 ? spv::DecorationBlock : spv::DecorationBufferBlock);
}

Stored Types::block(Type type, BufferClass buffer, std::string_view name) {
  return memoised(type, layout_variant(buffer, {}) | variant::Block, [&] {
    const Stored stored = lay_out_struct(type, layouts_.choose(buffer, type), name, false);
    const SpirvId block_id = stored_[stored.index].id;
    if (buffer != BufferClass::Texture) {
      writer_.decorate(block_id, spv::DecorationBlock);
      return stored;
    }
    mark_storage_block(block_id);
    for (uint32_t i = 0; i < module_.types[type].count; ++i) {
      writer_.decorate_member(block_id, i, spv::DecorationNonWritable);
    }
    return stored;
  });
}

uint32_t Types::element_stride(Type element, ir::SourceShape shape) {
  return layouts_[layouts_.choose(BufferClass::Storage, element)].layout(module_.types.array(element, 0), shape).stride;
}

Stored Types::structured_block(Type type, ir::SourceShape shape) {
  const ir::ResourceInfo info = module_.types.resource_info(type);
  const Type element = module_.types[type].element;
  const Type array = module_.types.array(element, 0);
  const Stored elements = laid_out(array, shape, layouts_.choose(BufferClass::Storage, element));
  const SpirvId block_id = writer_.new_id();
  writer_.declarations.instruction(spv::OpTypeStruct, {block_id, id(array, elements)});
  std::string name = "type." + resource_type_name(info);
  if (module_.types[element].kind == TypeKind::Struct)
    name.append(".").append(module_.text(module_.types.name(element)));
  writer_.name(block_id, name);
  writer_.decorate_member(block_id, 0, spv::DecorationOffset, 0);
  decorate_matrix(block_id, 0, element, shape, BufferClass::Storage);
  if (!info.writable) writer_.decorate_member(block_id, 0, spv::DecorationNonWritable);
  mark_storage_block(block_id);
  return add_stored(block_id, {&elements, 1}, false);
}

Stored Types::buffer_block(Type type, const ir::Declaration& declaration) {
  const ir::ResourceInfo info = module_.types.resource_info(type);
  const Type element = module_.types[type].element;
  if (info.kind != ResourceKind::ConstantBuffer && info.kind != ResourceKind::TextureBuffer) {
    return memoised(type, layout_variant(BufferClass::Storage, declaration.shape),
                    [&] { return structured_block(type, declaration.shape); });
  }
  const std::string name = declaration.is_block ? std::string("type.").append(module_.text(declaration.name))
                                                : format_text("type.{}.{}", resource_type_name(info),
                                                              module_.text(module_.types.name(element)));
  return block(element, info.kind == ResourceKind::ConstantBuffer ? BufferClass::Constant : BufferClass::Texture, name);
}

SpirvId Types::declare_image(Type type, const ir::Declaration& declaration) {
  const ir::ResourceInfo info = module_.types.resource_info(type);
  const Scalar scalar = sampled_scalar(module_.types[module_.types[type].element].scalar);
  const uint32_t format = image_format(module_, type, declaration);
  Features& features = writer_.features;
  require_image_capabilities(features, info, declaration.location);
  if (is_extended_format(format)) features.require(spv::CapabilityStorageImageExtendedFormats);
  if (scalar == Scalar::F64) {
    module_.compilation.diagnostics.report(declaration.location, msg::image_of_doubles);
  } else if (ir::bit_width(scalar) == 64) {
    features.require(spv::CapabilityInt64ImageEXT, declaration.location);
  }
  const bool is_storage = info.writable || info.dimension == ImageDimension::Subpass;
  const uint32_t depth = module_.compilation.options.target.depth_hint && !info.combined ? kUnknownDepth : 0;
  return writer_.intern_type(spv::OpTypeImage, {value(ir::numeric_type(scalar)), spirv_dimension(info.dimension), depth,
                                                info.arrayed, info.multisampled, is_storage ? 2U : 1U, format});
}

Stored Types::descriptor(Type type, const ir::Declaration& declaration) {
  const ir::TypeInfo info = module_.types[type];
  Features& features = writer_.features;
  if (info.kind == TypeKind::Array) {
    if (!info.count) features.require(spv::CapabilityRuntimeDescriptorArray, declaration.location);
    const Stored element = descriptor(info.element, declaration);
    return add_stored(declare_array(id(info.element, element), type, 0), {&element, 1}, false);
  }
  if (info.kind != TypeKind::Resource) return {};
  switch (module_.types.resource_info(type).kind) {
    case ResourceKind::Sampler: return add_stored(writer_.intern_type(spv::OpTypeSampler), {}, false);
    case ResourceKind::AccelerationStructure:
      if (!features.has(spv::CapabilityRayTracingKHR) && !features.has(spv::CapabilityRayTracingNV)) {
        features.require(
            features.allows(Extension::RayQuery) ? spv::CapabilityRayQueryKHR : spv::CapabilityRayTracingKHR,
            declaration.location);
      }
      return add_stored(writer_.intern_type(spv::OpTypeAccelerationStructureKHR), {}, false);
    case ResourceKind::Image: {
      const SpirvId image_id = declare_image(type, declaration);
      const Stored stored = add_stored(image_id, {}, false);
      if (module_.types.resource_info(type).combined || declaration.find(ir::AttributeKind::CombinedImageSampler)) {
        stored_[stored.index].id = writer_.intern_type(spv::OpTypeSampledImage, {image_id});
      }
      return stored;
    }
    default:
      if (!is_stream(module_.types, type)) return buffer_block(type, declaration);
      module_.compilation.diagnostics.fatal(writer_.location, msg::stream_not_parameter);
  }
}

Stored Types::counter(Type resource_or_array) {
  if (!counter_block_) {
    const SpirvId member = value(counter_type());
    const SpirvId block_id = writer_.new_id();
    writer_.declarations.instruction(spv::OpTypeStruct, {block_id, member});
    writer_.name(block_id, "type.ACSBuffer.counter");
    writer_.name_member(block_id, 0, "counter");
    writer_.decorate_member(block_id, 0, spv::DecorationOffset, 0);
    mark_storage_block(block_id);
    const Stored plain;
    counter_block_ = add_stored(block_id, {&plain, 1}, false);
  }
  const ir::TypeInfo info = module_.types[resource_or_array];
  if (info.kind != TypeKind::Array) return counter_block_;
  return add_stored(declare_array(stored_[counter_block_.index].id, resource_or_array, 0), {&counter_block_, 1}, false);
}

}  // namespace hlslc::backend
