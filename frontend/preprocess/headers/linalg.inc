R"hlsl(#pragma once
// Before shader model 6.10 it declares nothing, so a shader that is shared with Direct3D may include it.
#if __SHADER_TARGET_MAJOR == 6 && __SHADER_TARGET_MINOR >= 10
#error dx::linalg is for Direct3D; for Vulkan, include <vk/khr/cooperative_matrix.h>
#endif
)hlsl"
