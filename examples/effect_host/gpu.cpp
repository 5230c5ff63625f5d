#include "gpu.h"

#include <cstring>
#include <stdexcept>
#include <string>

namespace example {

void check(VkResult result) {
  if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

Gpu::Gpu() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application};
  check(vkCreateInstance(&instance, nullptr, &instance_));
  uint32_t count = 1;
  check(vkEnumeratePhysicalDevices(instance_, &count, &physical_));
  if (count == 0) throw std::runtime_error("there is no Vulkan device");

  // A real engine would enable only what the manifest's `capabilities` and states need.
  VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features older{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &newer};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &older};
  vkGetPhysicalDeviceFeatures2(physical_, &features);
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue};
  check(vkCreateDevice(physical_, &info, nullptr, &device));
  vkGetDeviceQueue(device, 0, 0, &queue_);

  const VkCommandPool pool =
      create(vkCreateCommandPool, vkDestroyCommandPool,
             {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT});
  const VkCommandBufferAllocateInfo allocation{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device, &allocation, &commands));
  begin_commands();
}

Gpu::~Gpu() {
  for (; !clean_ups_.empty(); clean_ups_.pop_back()) clean_ups_.back()();
  vkDestroyDevice(device, nullptr);
  vkDestroyInstance(instance_, nullptr);
}

void Gpu::begin_commands() const {
  const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &info));
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_, &memory);
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & properties) != properties)
    ++type;
  return create(vkAllocateMemory, vkFreeMemory, {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type});
}

Buffer Gpu::make_buffer(std::span<const std::byte> contents) {
  constexpr VkBufferUsageFlags kUsage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
  const VkBuffer buffer =
      create(vkCreateBuffer, vkDestroyBuffer,
             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = contents.size(), .usage = kUsage});
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  const VkDeviceMemory memory =
      allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(device, buffer, memory, 0));
  void* mapped = nullptr;
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  std::memcpy(mapped, contents.data(), contents.size());
  return {buffer, {static_cast<std::byte*>(mapped), contents.size()}};
}

Image Gpu::make_image(VkFormat format, uint32_t width, uint32_t height, uint32_t levels) {
  constexpr VkImageUsageFlags kColourUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  constexpr VkImageUsageFlags kDepthUsage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  const VkImage image = create(vkCreateImage, vkDestroyImage,
                               {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                .imageType = VK_IMAGE_TYPE_2D,
                                .format = format,
                                .extent = {width, height, 1},
                                .mipLevels = levels,
                                .arrayLayers = 1,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .usage = format == kDepthFormat ? kDepthUsage : kColourUsage});
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device, image, &needs);
  check(vkBindImageMemory(device, image, allocate(needs, 0), 0));

  VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, levels, 0, 1};
  if (format == kDepthFormat) whole.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
  const VkImageMemoryBarrier transition{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                        .dstAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                        .image = image,
                                        .subresourceRange = whole};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr,
                       0, nullptr, 1, &transition);
  return {
      image,
      create(vkCreateImageView, vkDestroyImageView,
             {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, image, VK_IMAGE_VIEW_TYPE_2D, format, {}, whole})};
}

Image Gpu::make_texture(std::span<const Picture> levels) {
  const Image image =
      make_image(kColourFormat, levels[0].width, levels[0].height, static_cast<uint32_t>(levels.size()));
  for (uint32_t i = 0; i < levels.size(); ++i) {
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, i, 0, 1},
                                   .imageExtent = {levels[i].width, levels[i].height, 1}};
    vkCmdCopyBufferToImage(commands, make_buffer(std::as_bytes(std::span(levels[i].pixels))).handle, image.handle,
                           VK_IMAGE_LAYOUT_GENERAL, 1, &region);
  }
  return image;
}

void Gpu::barrier() const {
  const VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                            VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr, 0,
                       nullptr);
}

Picture Gpu::read(const Image& image, uint32_t width, uint32_t height) {
  Picture picture{width, height, std::vector<Pixel>(size_t{width} * height)};
  const Buffer copy = make_buffer(std::as_bytes(std::span(picture.pixels)));
  const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {width, height, 1}};
  barrier();
  vkCmdCopyImageToBuffer(commands, image.handle, VK_IMAGE_LAYOUT_GENERAL, copy.handle, 1, &region);
  barrier();
  check(vkEndCommandBuffer(commands));
  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(queue_));
  begin_commands();
  std::memcpy(picture.pixels.data(), copy.bytes.data(), copy.bytes.size());
  return picture;
}

}  // namespace example
