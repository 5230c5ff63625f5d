// flags: -T lib_6_9
// flags: -T lib_6_10
#include <dx/linalg.h>
FeedbackTexture2D<int> feedback;
// ---- expected ----
// with -T lib_6_9
// unsupported.hlsl:4:1: error: 'FeedbackTexture2D' is unsupported when compiling for Vulkan
//     4 | FeedbackTexture2D<int> feedback;
//       | ^~~~~~~~~~~~~~~~~
// with -T lib_6_10
// In file included from unsupported.hlsl:3:
// dx/linalg.h:4:2: error: #error dx::linalg is for Direct3D; for Vulkan, include <vk/khr/cooperative_matrix.h>
//     4 | #error dx::linalg is for Direct3D; for Vulkan, include <vk/khr/cooperative_matrix.h>
//       |  ^~~~~
