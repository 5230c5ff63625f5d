#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// The Vulkan that any program needs. Nothing here knows of effects.
namespace example {

using Pixel = std::array<uint8_t, 4>;

struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<Pixel> pixels;  // the top row first
};

struct Buffer {
  VkBuffer handle;
  std::span<std::byte> bytes;
};

// Always in the general layout.
struct Image {
  VkImage handle;
  VkImageView view;
};

constexpr VkFormat kColourFormat = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT_S8_UINT;

// Throws unless the call succeeded.
void check(VkResult result);

// The first Vulkan 1.3 device, and one command buffer. It keeps every object that it makes until it is destroyed.
class Gpu {
 public:
  Gpu();
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  template <typename Handle>
  Handle own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    clean_ups_.emplace_back([=, this] { destroy(device, handle, nullptr); });
    return handle;
  }

  template <typename Handle, typename Info>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle{};
    check(make(device, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  Buffer make_buffer(std::span<const std::byte> contents);
  Image make_image(VkFormat format, uint32_t width, uint32_t height, uint32_t levels = 1);
  // `levels` are the mipmaps, largest first.
  Image make_texture(std::span<const Picture> levels);
  // Makes later commands wait for all earlier ones.
  void barrier() const;
  // Runs the commands so far, and copies the image back.
  Picture read(const Image& image, uint32_t width, uint32_t height);

  VkDevice device = nullptr;
  VkCommandBuffer commands = nullptr;

 private:
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);
  void begin_commands() const;

  VkInstance instance_ = nullptr;
  VkPhysicalDevice physical_ = nullptr;
  VkQueue queue_ = nullptr;
  std::vector<std::function<void()>> clean_ups_;
};

}  // namespace example
