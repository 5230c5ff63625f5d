#include "backend/interface/image_formats.h"

#include <optional>

#include "ir/spirv.h"
#include "support/messages/vulkan.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

using ir::Scalar;

// In the order of spv::ImageFormat.
constexpr std::string_view kFormatNames[] = {
    "unknown",  "rgba32f",  "rgba16f", "r32f",     "rgba8",    "rgba8snorm", "rg32f", "rg16f",       "r11g11b10f",
    "r16f",     "rgba16",   "rgb10a2", "rg16",     "rg8",      "r16",        "r8",    "rgba16snorm", "rg16snorm",
    "rg8snorm", "r16snorm", "r8snorm", "rgba32i",  "rgba16i",  "rgba8i",     "r32i",  "rg32i",       "rg16i",
    "rg8i",     "r16i",     "r8i",     "rgba32ui", "rgba16ui", "rgba8ui",    "r32ui", "rgb10a2ui",   "rg32ui",
    "rg16ui",   "rg8ui",    "r16ui",   "r8ui",     "r64ui",    "r64i"};
static_assert(std::size(kFormatNames) == spv::ImageFormatR64i + 1);

std::optional<uint32_t> find_format(std::string_view name) {
  for (uint32_t format = 0; format < std::size(kFormatNames); ++format) {
    if (same_but_for_case(kFormatNames[format], name)) return format;
  }
  return std::nullopt;
}

Scalar scalar_of_format(uint32_t format) {
  if (format >= spv::ImageFormatR64ui) return format == spv::ImageFormatR64i ? Scalar::I64 : Scalar::U64;
  if (format >= spv::ImageFormatRgba32ui) return Scalar::U32;
  return format >= spv::ImageFormatRgba32i ? Scalar::I32 : Scalar::F32;
}

uint32_t format_of_texel(ir::TypeInfo texel, ir::SourceShape shape) {
  const auto by_lanes = [&](uint32_t one, uint32_t two, uint32_t four) {
    const uint32_t formats[] = {one, two, spv::ImageFormatUnknown, four};
    return formats[texel.count - 1];
  };
  const bool is_narrow = shape.minimum_precision || shape.is_half;
  switch (texel.scalar) {
    case Scalar::F32:
      return is_narrow ? by_lanes(spv::ImageFormatR16f, spv::ImageFormatRg16f, spv::ImageFormatRgba16f)
                       : by_lanes(spv::ImageFormatR32f, spv::ImageFormatRg32f, spv::ImageFormatRgba32f);
    case Scalar::I32:
      return is_narrow ? by_lanes(spv::ImageFormatR16i, spv::ImageFormatRg16i, spv::ImageFormatRgba16i)
                       : by_lanes(spv::ImageFormatR32i, spv::ImageFormatRg32i, spv::ImageFormatRgba32i);
    case Scalar::U32:
      return is_narrow ? by_lanes(spv::ImageFormatR16ui, spv::ImageFormatRg16ui, spv::ImageFormatRgba16ui)
                       : by_lanes(spv::ImageFormatR32ui, spv::ImageFormatRg32ui, spv::ImageFormatRgba32ui);
    case Scalar::I64: return by_lanes(spv::ImageFormatR64i, spv::ImageFormatUnknown, spv::ImageFormatUnknown);
    case Scalar::U64: return by_lanes(spv::ImageFormatR64ui, spv::ImageFormatUnknown, spv::ImageFormatUnknown);
    default: return spv::ImageFormatUnknown;
  }
}

}  // namespace

Scalar sampled_scalar(Scalar declared) {
  if (declared == Scalar::Bool) return Scalar::U32;
  if (ir::bit_width(declared) != 16) return declared;
  return ir::is_float(declared) ? Scalar::F32 : ir::integer_scalar(32, ir::is_signed(declared));
}

uint32_t image_format(const ir::Module& module, ir::Type image, const ir::Declaration& declaration) {
  if (const ir::Attribute* attribute = declaration.find(ir::AttributeKind::ImageFormat)) {
    return find_format(module.text(attribute->arguments[0].text)).value_or(spv::ImageFormatUnknown);
  }
  const ir::ResourceInfo info = module.types.resource_info(image);
  const bool has_format = info.writable || info.dimension == ir::ImageDimension::Buffer;
  if (!has_format || module.compilation.options.target.unknown_image_format) return spv::ImageFormatUnknown;
  ir::TypeInfo texel = module.types[module.types[image].element];
  if (texel.count == 3 && module.compilation.rules.three_lanes_have_format) texel.count = 4;
  return format_of_texel(texel, declaration.shape);
}

std::string_view format_name(uint32_t format) { return kFormatNames[format]; }

uint32_t component_count(uint32_t format) {
  const std::string_view name = kFormatNames[format];
  if (format == spv::ImageFormatUnknown) return 4;
  return static_cast<uint32_t>(std::ranges::count_if(std::string_view("rgba"), [&](char component) {
    return name.substr(0, name.find("snorm")).find(component) != std::string_view::npos;
  }));
}

bool is_extended_format(uint32_t format) {
  return (format >= spv::ImageFormatRg32f && format <= spv::ImageFormatR8Snorm) ||
         (format >= spv::ImageFormatRg32i && format <= spv::ImageFormatR8i) ||
         (format >= spv::ImageFormatRgb10a2ui && format <= spv::ImageFormatR8ui);
}

void check_image(const ir::Module& module, ir::Type image, const ir::Declaration& declaration) {
  Diagnostics& diagnostics = module.compilation.diagnostics;
  const std::string_view name = module.text(declaration.name);
  const ir::TypeInfo texel = module.types[module.types[image].element];
  const ir::Attribute* attribute = declaration.find(ir::AttributeKind::ImageFormat);
  if (!attribute) return;
  const std::string_view format_name = module.text(attribute->arguments[0].text);
  const std::optional<uint32_t> format = find_format(format_name);
  if (!format) return diagnostics.report(attribute->location, msg::unknown_image_format(format_name));
  const Scalar held = scalar_of_format(*format);
  const Scalar wanted = sampled_scalar(texel.scalar);
  const bool is_close = module.compilation.rules.format_sign_may_differ && ir::is_integer(held) &&
                        ir::is_integer(wanted) && ir::bit_width(held) == ir::bit_width(wanted);
  if (*format != spv::ImageFormatUnknown && held != wanted && !is_close) {
    diagnostics.report(declaration.location, msg::image_format_mismatch(format_name, name));
  }
}

}  // namespace hlslc::backend
