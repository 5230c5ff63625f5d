#include "backend/interface/type_names.h"

namespace hlslc::backend {

using ir::ResourceKind;
using ir::Scalar;
using ir::TypeKind;

std::string_view scalar_name(Scalar scalar) {
  static constexpr std::string_view kNames[] = {"bool",    "int16_t",  "uint16_t", "int",   "uint",
                                                "int64_t", "uint64_t", "half",     "float", "double"};
  return kNames[static_cast<size_t>(scalar)];
}

std::string resource_type_name(ir::ResourceInfo info) {
  static constexpr std::string_view kImages[] = {"",       "Texture1D",   "Texture2D", "Texture3D", "TextureCube",
                                                 "Buffer", "SubpassInput"};
  const std::string_view access = info.rasterizer_ordered ? "RasterizerOrdered" : info.writable ? "RW" : "";
  switch (info.kind) {
    case ResourceKind::Sampler: return info.comparison ? "SamplerComparisonState" : "SamplerState";
    case ResourceKind::Image:
      if (info.combined) {
        return format_text(
            "vk::Sampled{}{}{}",
            info.dimension == ir::ImageDimension::Cube ? "TextureCUBE" : kImages[static_cast<size_t>(info.dimension)],
            info.multisampled ? "MS" : "", info.arrayed ? "Array" : "");
      }
      return format_text("{}{}{}{}", access, kImages[static_cast<size_t>(info.dimension)],
                         info.multisampled ? "MS" : "", info.arrayed ? "Array" : "");
    case ResourceKind::ConstantBuffer: return "ConstantBuffer";
    case ResourceKind::TextureBuffer: return "TextureBuffer";
    case ResourceKind::StructuredBuffer: return std::string(access) + "StructuredBuffer";
    case ResourceKind::AppendBuffer: return "AppendStructuredBuffer";
    case ResourceKind::ConsumeBuffer: return "ConsumeStructuredBuffer";
    case ResourceKind::ByteAddressBuffer: return std::string(access) + "ByteAddressBuffer";
    case ResourceKind::AccelerationStructure: return "RaytracingAccelerationStructure";
    default: return "Stream";
  }
}

std::string element_name(const ir::Module& module, ir::Type type, ir::SourceShape shape) {
  const ir::TypeInfo info = module.types[module.types.without_arrays(type)];
  if (info.kind == TypeKind::Address)
    return format_text("vk::BufferPointer<{}>", element_name(module, info.element, {}));
  if (info.kind == TypeKind::Opaque) return "vk::SpirvType";
  if (info.kind == TypeKind::Struct)
    return std::string(module.text(module.types.name(module.types.without_arrays(type))));
  const std::string_view scalar = scalar_name(info.scalar);
  if (shape.rows) return format_text("{}{}x{}", scalar, shape.rows, shape.columns);
  return info.count > 1 ? format_text("{}{}", scalar, info.count) : std::string(scalar);
}

}  // namespace hlslc::backend
