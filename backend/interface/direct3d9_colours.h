#pragma once

#include "backend/interface/signature.h"
#include "backend/linkage.h"
#include "ir/builder.h"

// What Direct3D 9 does to colours outside the shaders, and Vulkan does not.
namespace hlslc::backend {

// Whether it is COLORn between the vertex and pixel shaders.
bool is_interpolated_colour(const Varying& varying);
// The value, or a part of it, as it crosses the shader's boundary.
ir::Value clamp_colour(ir::Builder& builder, const Varying& varying, ir::Value value);
// Discards the pixel if it fails.
void test_alpha(ir::Builder& builder, ir::Value colour, const AlphaTest& test);

}  // namespace hlslc::backend
