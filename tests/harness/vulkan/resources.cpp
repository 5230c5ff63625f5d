#include "tests/harness/vulkan/resources.h"

#include <cstring>
#include <stdexcept>

#include "tests/harness/vulkan/ray_tracing.h"

namespace hlslc::testing {
namespace {

constexpr uint32_t kPushConstantBytes = 128;
constexpr size_t kDefaultBufferBytes = 1024;

struct Format {
  std::string_view name;
  VkFormat format;
  uint32_t size;
};

constexpr Format kFormats[] = {{"r32f", VK_FORMAT_R32_SFLOAT, 4},
                               {"r32i", VK_FORMAT_R32_SINT, 4},
                               {"r32ui", VK_FORMAT_R32_UINT, 4},
                               {"rg32f", VK_FORMAT_R32G32_SFLOAT, 8},
                               {"rg32i", VK_FORMAT_R32G32_SINT, 8},
                               {"rg32ui", VK_FORMAT_R32G32_UINT, 8},
                               {"rgba32f", VK_FORMAT_R32G32B32A32_SFLOAT, 16},
                               {"rgba32i", VK_FORMAT_R32G32B32A32_SINT, 16},
                               {"rgba32ui", VK_FORMAT_R32G32B32A32_UINT, 16},
                               {"rgba8", VK_FORMAT_R8G8B8A8_UNORM, 4},
                               {"d32", VK_FORMAT_D32_SFLOAT, 4}};

const Format& find_format(const JobResource& resource) {
  for (const Format& format : kFormats) {
    if (format.name == resource.format) return format;
  }
  throw std::runtime_error("unknown format " + resource.format);
}

VkImageCreateInfo describe_image(const JobResource& resource, VkImageViewType view_type, VkImageUsageFlags usage) {
  const bool is_line = view_type == VK_IMAGE_VIEW_TYPE_1D || view_type == VK_IMAGE_VIEW_TYPE_1D_ARRAY;
  const bool is_volume = view_type == VK_IMAGE_VIEW_TYPE_3D;
  const bool is_cube = view_type == VK_IMAGE_VIEW_TYPE_CUBE || view_type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
  const auto [width, height, depth] = resource.size;
  return {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
          .flags = is_cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
          .imageType = is_line     ? VK_IMAGE_TYPE_1D
                       : is_volume ? VK_IMAGE_TYPE_3D
                                   : VK_IMAGE_TYPE_2D,
          .format = format_of(resource),
          .extent = {width, height, is_volume ? depth : 1},
          .mipLevels = resource.mip_levels,
          .arrayLayers = is_volume ? 1 : std::max(depth, is_cube ? 6U : 1U),
          .samples = static_cast<VkSampleCountFlagBits>(resource.samples),
          .usage = usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
}

std::string element_name(const Descriptor& descriptor, uint32_t element) {
  return descriptor.is_array ? descriptor.name + '[' + std::to_string(element) + ']' : descriptor.name;
}

}  // namespace

VkFormat format_of(const JobResource& resource) { return find_format(resource).format; }

Buffer DeviceResources::buffer(const std::string& name) {
  if (!buffers_.contains(name)) {
    const JobResource& resource = job_.resources[name];
    buffers_[name] = submission_.make_buffer(resource.bytes.empty() ? kDefaultBufferBytes : 0, resource.bytes);
    if (!resource.address_of.empty()) {
      const VkDeviceAddress address = buffer(resource.address_of).address;
      std::memcpy(buffers_[name].bytes.data(), &address, sizeof address);
    }
  }
  return buffers_[name];
}

VkImageView DeviceResources::image(const std::string& name, VkImageViewType view_type, VkImageUsageFlags usage) {
  JobResource& resource = job_.resources[name];
  const VkImageCreateInfo info = describe_image(resource, view_type, usage);
  Image image{submission_.create(vkCreateImage, vkDestroyImage, info)};
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(submission_.device.handle, image.handle, &requirements);
  check(vkBindImageMemory(submission_.device.handle, image.handle, submission_.allocate(requirements, 0), 0));

  const VkImageAspectFlags aspect =
      info.format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  size_t size = 0;
  for (uint32_t level = 0; level < info.mipLevels; ++level) {
    const auto reduced = [&](uint32_t length) { return std::max(length >> level, 1U); };
    const VkExtent3D extent{reduced(info.extent.width), reduced(info.extent.height), reduced(info.extent.depth)};
    image.regions.push_back(
        {.bufferOffset = size, .imageSubresource = {aspect, level, 0, info.arrayLayers}, .imageExtent = extent});
    size += size_t{extent.width} * extent.height * extent.depth * info.arrayLayers * find_format(resource).size;
  }
  resource.bytes.resize(size);
  image.staging = buffer(name).handle;

  const VkImageSubresourceRange whole{aspect, 0, info.mipLevels, 0, info.arrayLayers};
  const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image.handle,
                                        .subresourceRange = whole};
  vkCmdPipelineBarrier(submission_.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0,
                       nullptr, 0, nullptr, 1, &transition);
  if (resource.samples > 1) {
    VkClearColorValue colour{};
    std::memcpy(&colour, resource.bytes.data(), find_format(resource).size);
    vkCmdClearColorImage(submission_.commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, &colour, 1, &whole);
  } else {
    vkCmdCopyBufferToImage(submission_.commands, image.staging, image.handle, VK_IMAGE_LAYOUT_GENERAL, info.mipLevels,
                           image.regions.data());
    images_.push_back(image);
  }
  submission_.barrier();
  return submission_.create(vkCreateImageView, vkDestroyImageView,
                            {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                             .image = image.handle,
                             .viewType = view_type,
                             .format = info.format,
                             .subresourceRange = whole});
}

VkSampler DeviceResources::sampler(const std::string& name) {
  const JobResource& resource = job_.resources[name];
  const VkFilter filter = resource.linear_filter ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
  const VkSamplerAddressMode mode =
      resource.wraps ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  return submission_.create(vkCreateSampler, vkDestroySampler,
                            {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                             .magFilter = filter,
                             .minFilter = filter,
                             .addressModeU = mode,
                             .addressModeV = mode,
                             .addressModeW = mode,
                             .compareEnable = resource.compares,
                             .compareOp = VK_COMPARE_OP_LESS,
                             .maxLod = VK_LOD_CLAMP_NONE});
}

// An unbounded array has as many elements as the job gives it.
uint32_t DeviceResources::count_of(const Descriptor& descriptor) const {
  uint32_t count = std::max(descriptor.count, 1U);
  while (descriptor.count == 0 && job_.resources.contains(element_name(descriptor, count))) ++count;
  return count;
}

void DeviceResources::write_descriptor(VkDescriptorSet set, const Descriptor& descriptor, uint32_t element) {
  const std::string name = element_name(descriptor, element);
  VkDescriptorImageInfo image_info{.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
  VkDescriptorBufferInfo buffer_info{.range = VK_WHOLE_SIZE};
  VkBufferView view = VK_NULL_HANDLE;
  VkAccelerationStructureKHR scene = VK_NULL_HANDLE;
  const VkWriteDescriptorSetAccelerationStructureKHR scene_info{
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1, &scene};
  switch (descriptor.type) {
    case VK_DESCRIPTOR_TYPE_SAMPLER: image_info.sampler = sampler(name); break;
    case VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER: image_info.sampler = sampler(name); [[fallthrough]];
    case VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE:
      image_info.imageView = image(name, descriptor.view_type, VK_IMAGE_USAGE_SAMPLED_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_STORAGE_IMAGE:
      image_info.imageView = image(name, descriptor.view_type, VK_IMAGE_USAGE_STORAGE_BIT);
      break;
    case VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER:
    case VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER:
      view = submission_.create(vkCreateBufferView, vkDestroyBufferView,
                                {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                 .buffer = buffer(name).handle,
                                 .format = format_of(job_.resources[name]),
                                 .range = VK_WHOLE_SIZE});
      break;
    case VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR:
      scene = build_scene(submission_, job_.resources.at(name));
      break;
    default: buffer_info.buffer = buffer(name).handle;
  }
  const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   scene ? &scene_info : nullptr,
                                   set,
                                   descriptor.binding,
                                   element,
                                   1,
                                   descriptor.type,
                                   &image_info,
                                   &buffer_info,
                                   &view};
  vkUpdateDescriptorSets(submission_.device.handle, 1, &write, 0, nullptr);
}

VkDescriptorSet DeviceResources::make_set(VkDescriptorSetLayout& layout,
                                          const std::map<uint32_t, Descriptor>& descriptors) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  std::vector<VkDescriptorPoolSize> sizes{{VK_DESCRIPTOR_TYPE_SAMPLER, 1}};
  for (const auto& [binding, descriptor] : descriptors) {
    bindings.push_back({binding, descriptor.type, count_of(descriptor), VK_SHADER_STAGE_ALL});
    sizes.push_back({descriptor.type, count_of(descriptor)});
  }
  layout = submission_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                              {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                               static_cast<uint32_t>(bindings.size()), bindings.data()});
  VkDescriptorPool pool = submission_.create(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                             {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1,
                                              static_cast<uint32_t>(sizes.size()), sizes.data()});
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(submission_.device.handle, &info, &set));
  for (const auto& [binding, descriptor] : descriptors) {
    for (uint32_t element = 0; element < count_of(descriptor); ++element) write_descriptor(set, descriptor, element);
  }
  return set;
}

VkPipelineLayout DeviceResources::bind(const std::vector<ModuleInterface>& interfaces, VkPipelineBindPoint point) {
  std::vector<std::map<uint32_t, Descriptor>> descriptors(1);
  Bytes push_constants;
  for (const ModuleInterface& interface : interfaces) {
    if (!interface.push_constants.empty()) push_constants = job_.resources[interface.push_constants].bytes;
    for (const Descriptor& descriptor : interface.descriptors) {
      if (descriptor.set >= descriptors.size()) descriptors.resize(descriptor.set + 1);
      const Descriptor& bound = descriptors[descriptor.set].emplace(descriptor.binding, descriptor).first->second;
      if (bound.name != descriptor.name)
        throw std::runtime_error(bound.name + " and " + descriptor.name + " share a binding");
    }
  }
  const auto count = static_cast<uint32_t>(descriptors.size());
  std::vector<VkDescriptorSetLayout> layouts(count);
  std::vector<VkDescriptorSet> sets(count);
  for (uint32_t i = 0; i < count; ++i) sets[i] = make_set(layouts[i], descriptors[i]);
  const VkPushConstantRange range{VK_SHADER_STAGE_ALL, 0, kPushConstantBytes};
  VkPipelineLayout layout =
      submission_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                         {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, count, layouts.data(), 1, &range});
  vkCmdBindDescriptorSets(submission_.commands, point, layout, 0, count, sets.data(), 0, nullptr);
  push_constants.resize(kPushConstantBytes);
  vkCmdPushConstants(submission_.commands, layout, range.stageFlags, 0, range.size, push_constants.data());
  return layout;
}

void DeviceResources::record_read_back() const {
  submission_.barrier();
  for (const Image& image : images_) {
    vkCmdCopyImageToBuffer(submission_.commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, image.staging,
                           static_cast<uint32_t>(image.regions.size()), image.regions.data());
  }
}

void DeviceResources::read_back() {
  for (const auto& [name, buffer] : buffers_)
    job_.resources[name].bytes.assign(buffer.bytes.begin(), buffer.bytes.end());
}

}  // namespace hlslc::testing
