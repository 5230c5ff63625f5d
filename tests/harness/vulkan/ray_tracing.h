#pragma once

#include "tests/harness/vulkan/device.h"
#include "tests/harness/vulkan/job.h"

namespace hlslc::testing {

// A top-level structure with the resource's instances of its triangles, which are opaque and nine floats each.
VkAccelerationStructureKHR build_scene(Submission& submission, const JobResource& scene);

// Records a launch of a pipeline that has at most one shader of each stage. Every record of a table is the same.
void trace_rays(Submission& submission, std::span<const VkPipelineShaderStageCreateInfo> stages,
                VkPipelineLayout layout, const std::array<uint32_t, 3>& size);

}  // namespace hlslc::testing
