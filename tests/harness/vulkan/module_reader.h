#pragma once

#include <vulkan/vulkan.h>

#include <span>
#include <string>
#include <vector>

namespace hlslc::testing {

struct Descriptor {
  std::string name;
  uint32_t set = 0;
  uint32_t binding = 0;
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_SAMPLER;
  VkImageViewType view_type = VK_IMAGE_VIEW_TYPE_2D;
  bool is_array = false;
  uint32_t count = 1;  // zero for an unbounded array
};

struct VertexInput {
  std::string name;
  uint32_t location;
  VkFormat format;
  uint32_t stride;
};

struct EntryPoint {
  std::string name;
  VkShaderStageFlagBits stage;
};

// What a pipeline has to know of a module, read from its words alone.
struct ModuleInterface {
  std::vector<EntryPoint> entry_points;
  std::vector<Descriptor> descriptors;
  std::vector<VertexInput> inputs;
  std::string push_constants;
};

ModuleInterface read_interface(std::span<const uint32_t> module);

}  // namespace hlslc::testing
