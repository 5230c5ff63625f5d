#include "tests/harness/vulkan/ray_tracing.h"

#include <algorithm>
#include <cstring>

namespace hlslc::testing {
namespace {

using Point = std::array<float, 3>;
using Triangle = std::array<Point, 3>;

template <typename T>
VkDeviceAddress upload(Submission& submission, const std::vector<T>& items) {
  return submission.make_buffer(0, {reinterpret_cast<const uint8_t*>(items.data()), items.size() * sizeof(T)}).address;
}

struct BuiltStructure {
  VkAccelerationStructureKHR handle;
  VkDeviceAddress address;
};

// Empty geometries come first, so that the real one has the given index.
BuiltStructure build_structure(Submission& submission, VkAccelerationStructureTypeKHR type,
                               const VkAccelerationStructureGeometryKHR& geometry, size_t count, uint32_t index = 0) {
  const Device& device = submission.device;
  const std::vector geometries(index + 1, geometry);
  std::vector<uint32_t> counts(index + 1);
  std::vector<VkAccelerationStructureBuildRangeInfoKHR> ranges(index + 1);
  ranges[index].primitiveCount = counts[index] = static_cast<uint32_t>(count);
  VkAccelerationStructureBuildGeometryInfoKHR build{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
      .type = type,
      .geometryCount = index + 1,
      .pGeometries = geometries.data()};
  VkAccelerationStructureBuildSizesInfoKHR sizes{VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  device.function<PFN_vkGetAccelerationStructureBuildSizesKHR>("vkGetAccelerationStructureBuildSizesKHR")(
      device.handle, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, counts.data(), &sizes);
  const VkAccelerationStructureCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
      .buffer = submission.make_buffer(sizes.accelerationStructureSize).handle,
      .size = sizes.accelerationStructureSize,
      .type = type};
  build.dstAccelerationStructure = submission.create(
      device.function<PFN_vkCreateAccelerationStructureKHR>("vkCreateAccelerationStructureKHR"),
      device.function<PFN_vkDestroyAccelerationStructureKHR>("vkDestroyAccelerationStructureKHR"), info);
  build.scratchData.deviceAddress = submission.make_buffer(sizes.buildScratchSize).address;
  const auto* first_range = ranges.data();
  device.function<PFN_vkCmdBuildAccelerationStructuresKHR>("vkCmdBuildAccelerationStructuresKHR")(
      submission.commands, 1, &build, &first_range);
  submission.barrier();
  const VkAccelerationStructureDeviceAddressInfoKHR address{
      VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR, nullptr, build.dstAccelerationStructure};
  return {build.dstAccelerationStructure, device.function<PFN_vkGetAccelerationStructureDeviceAddressKHR>(
                                              "vkGetAccelerationStructureDeviceAddressKHR")(device.handle, &address)};
}

std::vector<std::array<Point, 2>> bounding_boxes(const std::vector<Triangle>& triangles) {
  std::vector<std::array<Point, 2>> boxes;
  for (const auto& [a, b, c] : triangles) {
    auto& [least, most] = boxes.emplace_back();
    for (size_t axis = 0; axis < a.size(); ++axis)
      std::tie(least[axis], most[axis]) = std::minmax({a[axis], b[axis], c[axis]});
  }
  return boxes;
}

VkAccelerationStructureGeometryKHR describe_geometry(Submission& submission, const std::vector<Triangle>& triangles,
                                                     bool as_boxes) {
  VkAccelerationStructureGeometryKHR geometry{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = as_boxes ? VK_GEOMETRY_TYPE_AABBS_KHR : VK_GEOMETRY_TYPE_TRIANGLES_KHR,
      .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
  if (as_boxes) {
    geometry.geometry.aabbs = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_AABBS_DATA_KHR,
                               .data = {upload(submission, bounding_boxes(triangles))},
                               .stride = sizeof(VkAabbPositionsKHR)};
  } else {
    geometry.geometry.triangles = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                   .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                   .vertexData = {upload(submission, triangles)},
                                   .vertexStride = sizeof(Point),
                                   .maxVertex = static_cast<uint32_t>(3 * triangles.size() - 1),
                                   .indexType = VK_INDEX_TYPE_NONE_KHR};
  }
  return geometry;
}

// The ray generation, miss, hit and callable groups. A group with no shader becomes an empty hit group.
std::array<VkRayTracingShaderGroupCreateInfoKHR, 4> describe_groups(
    std::span<const VkPipelineShaderStageCreateInfo> stages) {
  const auto index_of = [&](VkShaderStageFlagBits stage) {
    const auto found = std::ranges::find(stages, stage, &VkPipelineShaderStageCreateInfo::stage);
    return found == stages.end() ? VK_SHADER_UNUSED_KHR : static_cast<uint32_t>(found - stages.begin());
  };
  const auto group = [](uint32_t general, uint32_t closest = VK_SHADER_UNUSED_KHR, uint32_t any = VK_SHADER_UNUSED_KHR,
                        uint32_t intersection = VK_SHADER_UNUSED_KHR) {
    const auto type = general != VK_SHADER_UNUSED_KHR        ? VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR
                      : intersection != VK_SHADER_UNUSED_KHR ? VK_RAY_TRACING_SHADER_GROUP_TYPE_PROCEDURAL_HIT_GROUP_KHR
                                                             : VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR;
    return VkRayTracingShaderGroupCreateInfoKHR{
        VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr, type, general, closest, any, intersection};
  };
  return {group(index_of(VK_SHADER_STAGE_RAYGEN_BIT_KHR)), group(index_of(VK_SHADER_STAGE_MISS_BIT_KHR)),
          group(VK_SHADER_UNUSED_KHR, index_of(VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR),
                index_of(VK_SHADER_STAGE_ANY_HIT_BIT_KHR), index_of(VK_SHADER_STAGE_INTERSECTION_BIT_KHR)),
          group(index_of(VK_SHADER_STAGE_CALLABLE_BIT_KHR))};
}

}  // namespace

VkAccelerationStructureKHR build_scene(Submission& submission, const JobResource& scene) {
  std::vector<Triangle> triangles(scene.bytes.size() / sizeof(Triangle));
  std::memcpy(triangles.data(), scene.bytes.data(), triangles.size() * sizeof(Triangle));
  std::vector<VkAccelerationStructureInstanceKHR> instances;
  for (const SceneInstance& placed : scene.instances.empty() ? std::vector<SceneInstance>(1) : scene.instances) {
    VkAccelerationStructureInstanceKHR& instance = instances.emplace_back();
    std::memcpy(&instance.transform, placed.transform.data(), sizeof instance.transform);
    instance.instanceCustomIndex = placed.id;
    instance.mask = 0xFF;
    instance.instanceShaderBindingTableRecordOffset = placed.record_offset;
    instance.accelerationStructureReference =
        build_structure(submission, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
                        describe_geometry(submission, triangles, placed.has_boxes), triangles.size(),
                        placed.geometry_index)
            .address;
  }
  VkAccelerationStructureGeometryKHR geometry{.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
                                              .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR};
  geometry.geometry.instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                                 .data = {upload(submission, instances)}};
  return build_structure(submission, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, geometry, instances.size()).handle;
}

void trace_rays(Submission& submission, std::span<const VkPipelineShaderStageCreateInfo> stages,
                VkPipelineLayout layout, const std::array<uint32_t, 3>& size) {
  const Device& device = submission.device;
  const auto groups = describe_groups(stages);
  const VkRayTracingPipelineCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                               .stageCount = static_cast<uint32_t>(stages.size()),
                                               .pStages = stages.data(),
                                               .groupCount = static_cast<uint32_t>(groups.size()),
                                               .pGroups = groups.data(),
                                               .maxPipelineRayRecursionDepth = 1,
                                               .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device.function<PFN_vkCreateRayTracingPipelinesKHR>("vkCreateRayTracingPipelinesKHR")(
      device.handle, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
  vkCmdBindPipeline(submission.commands, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR,
                    submission.own(pipeline, vkDestroyPipeline));

  constexpr VkDeviceSize kHandleSize = 32;  // required by Vulkan
  std::array<VkStridedDeviceAddressRegionKHR, 4> tables{};
  for (uint32_t i = 0; i < tables.size(); ++i) {
    const Buffer table = submission.make_buffer(kHandleSize);
    check(device.function<PFN_vkGetRayTracingShaderGroupHandlesKHR>("vkGetRayTracingShaderGroupHandlesKHR")(
        device.handle, pipeline, i, 1, kHandleSize, table.bytes.data()));
    tables[i] = {table.address, i == 0 ? kHandleSize : 0, kHandleSize};
  }
  const auto& [generating, missing, hitting, calling] = tables;
  device.function<PFN_vkCmdTraceRaysKHR>("vkCmdTraceRaysKHR")(submission.commands, &generating, &missing, &hitting,
                                                              &calling, size[0], size[1], size[2]);
}

}  // namespace hlslc::testing
