#pragma once

#include <cstdint>

#include "ir/module.h"

namespace hlslc::backend {

// The scalar that Vulkan reads and writes an image's texels as.
ir::Scalar sampled_scalar(ir::Scalar declared);
// The SPIR-V ImageFormat of an image resource: from [[vk::image_format]], or else from its texel type.
uint32_t image_format(const ir::Module& module, ir::Type image, const ir::Declaration& declaration);
// As [[vk::image_format]] spells it.
std::string_view format_name(uint32_t format);
// How many components a written texel must have. An unknown format may have four, so it needs all four.
uint32_t component_count(uint32_t format);
bool is_extended_format(uint32_t format);
// Reports a texel type or a format that Vulkan cannot give this image.
void check_image(const ir::Module& module, ir::Type image, const ir::Declaration& declaration);

}  // namespace hlslc::backend
