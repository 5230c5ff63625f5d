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
