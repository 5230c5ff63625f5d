#pragma once

#include <optional>

#include "backend/interface/interface.h"
#include "ir/spirv.h"

// Questions about a resource, or an array of them.
namespace hlslc::backend {

inline std::optional<ir::ResourceInfo> resource_info(const ir::TypeTable& types, ir::Type type) {
  type = types.without_arrays(type);
  if (types[type].kind != ir::TypeKind::Resource) return std::nullopt;
  return types.resource_info(type);
}

inline bool always_has_counter(const ir::TypeTable& types, ir::Type type) {
  const std::optional<ir::ResourceInfo> info = resource_info(types, type);
  return info && (info->kind == ir::ResourceKind::AppendBuffer || info->kind == ir::ResourceKind::ConsumeBuffer);
}

inline bool may_have_counter(const ir::TypeTable& types, ir::Type type) {
  const std::optional<ir::ResourceInfo> info = resource_info(types, type);
  return always_has_counter(types, type) ||
         (info && info->kind == ir::ResourceKind::StructuredBuffer && info->writable);
}

// The kind of register that Direct3D binds it to, or 0.
inline char register_class(const ir::TypeTable& types, ir::Type type) {
  const std::optional<ir::ResourceInfo> info = resource_info(types, type);
  if (!info) return 0;
  if (info->kind == ir::ResourceKind::ConstantBuffer) return 'b';
  if (info->kind == ir::ResourceKind::Sampler) return 's';
  return info->writable ? 'u' : 't';
}

// VkDescriptorType's name in lower case.
inline std::string_view descriptor_type(ir::ResourceInfo info, const ir::Declaration& declaration) {
  if (info.kind == ir::ResourceKind::Sampler || info.kind == ir::ResourceKind::Image) {
    if (info.combined || declaration.find(ir::AttributeKind::CombinedImageSampler)) return "combined_image_sampler";
  }
  switch (info.kind) {
    case ir::ResourceKind::Sampler: return "sampler";
    case ir::ResourceKind::ConstantBuffer: return "uniform_buffer";
    case ir::ResourceKind::AccelerationStructure: return "acceleration_structure";
    case ir::ResourceKind::Image:
      if (info.dimension == ir::ImageDimension::Subpass) return "input_attachment";
      if (info.dimension == ir::ImageDimension::Buffer)
        return info.writable ? "storage_texel_buffer" : "uniform_texel_buffer";
      return info.writable ? "storage_image" : "sampled_image";
    default: return "storage_buffer";
  }
}

// Whether a combined image sampler can serve a descriptor of this type, so that several such may share a binding.
inline bool fits_combined_sampler(std::string_view type) {
  return type == "sampler" || type == "sampled_image" || type == "combined_image_sampler";
}

inline bool is_descriptor(const ir::Module& module, const ir::Global& global) {
  if (global.space == ir::Space::Descriptor) {
    const bool is_empty_block =
        module[global.declaration].is_block && !module.types[module.types[global.type].element].count;
    return !is_empty_block;
  }
  if (global.space != ir::Space::Explicit) return false;
  const ir::Attribute* storage = module[global.declaration].find(ir::AttributeKind::ExtStorageClass);
  return storage && integer_argument(*storage) == spv::StorageClassUniformConstant;
}

}  // namespace hlslc::backend
