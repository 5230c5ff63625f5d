#pragma once

#include "tests/harness/vulkan/device.h"
#include "tests/harness/vulkan/job.h"
#include "tests/harness/vulkan/module_reader.h"

namespace hlslc::testing {

// Puts a job's resources on the device, and fetches them back.
class DeviceResources {
 public:
  DeviceResources(Submission& submission, Job& job) : submission_(submission), job_(job) {}

  // Makes the descriptor sets, and records their binding.
  VkPipelineLayout bind(const std::vector<ModuleInterface>& interfaces, VkPipelineBindPoint point);
  Buffer buffer(const std::string& name);
  VkImageView image(const std::string& name, VkImageViewType view_type, VkImageUsageFlags usage);

  void record_read_back() const;
  void read_back();

 private:
  struct Image {
    VkImage handle;
    VkBuffer staging;
    std::vector<VkBufferImageCopy> regions;
  };

  uint32_t count_of(const Descriptor& descriptor) const;
  VkSampler sampler(const std::string& name);
  void write_descriptor(VkDescriptorSet set, const Descriptor& descriptor, uint32_t element);
  VkDescriptorSet make_set(VkDescriptorSetLayout& layout, const std::map<uint32_t, Descriptor>& descriptors);

  Submission& submission_;
  Job& job_;
  std::map<std::string, Buffer> buffers_;
  std::vector<Image> images_;
};

VkFormat format_of(const JobResource& resource);

}  // namespace hlslc::testing
