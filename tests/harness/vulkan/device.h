#pragma once

#include <vulkan/vulkan.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace hlslc::testing {

void check(VkResult result);

// The Vulkan device, preferably a software driver, with all its features enabled.
struct Device {
  static const Device& shared();

  template <typename Function>
  Function function(const char* name) const {
    return reinterpret_cast<Function>(vkGetDeviceProcAddr(handle, name));
  }

  VkInstance instance = nullptr;
  VkPhysicalDevice physical = nullptr;
  VkDevice handle = nullptr;
  VkQueue queue = nullptr;
  std::vector<std::string> extensions;
};

struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  VkDeviceAddress address = 0;
  std::span<uint8_t> bytes;
};

// One command buffer, and the objects that have to live until it has run.
class Submission {
 public:
  Submission();
  Submission(const Submission&) = delete;
  Submission& operator=(const Submission&) = delete;
  ~Submission();

  template <typename Handle, typename Info>
  Handle create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle{};
    check(make(device.handle, &info, nullptr, &handle));
    return own(handle, destroy);
  }

  template <typename Handle>
  Handle own(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    clean_ups_.emplace_back([=, this] { destroy(device.handle, handle, nullptr); });
    return handle;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties);
  // Zeros follow `contents` up to `size`.
  Buffer make_buffer(size_t size, std::span<const uint8_t> contents = {});
  // Everything recorded before it finishes before anything after it starts.
  void barrier() const;
  void submit_and_wait() const;

  const Device& device = Device::shared();
  VkCommandBuffer commands = nullptr;

 private:
  std::vector<std::function<void()>> clean_ups_;
};

}  // namespace hlslc::testing
