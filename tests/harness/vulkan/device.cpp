#include "tests/harness/vulkan/device.h"

#include <algorithm>
#include <stdexcept>

#include "tests/harness/vulkan/job.h"

namespace hlslc::testing {
namespace {

struct OptionalExtension {
  const char* name;
  void* features;
};

// VkPhysicalDeviceCooperativeMatrixFeaturesKHR, which Debian 12's headers lack.
struct CooperativeMatrixFeatures {
  uint32_t structure_type = 1000506000;
  void* next = nullptr;
  VkBool32 cooperative_matrix = VK_FALSE;
  VkBool32 robust_buffer_access = VK_FALSE;
};

VkPhysicalDevice choose_physical_device(VkInstance instance) {
  std::array<VkPhysicalDevice, 16> devices{};
  auto count = static_cast<uint32_t>(devices.size());
  check(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
  if (count == 0) throw std::runtime_error("no Vulkan driver was found; install mesa-vulkan-drivers");
  for (VkPhysicalDevice device : std::span(devices.data(), count)) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) return device;
  }
  return devices[0];
}

std::vector<std::string> list_extensions(VkPhysicalDevice physical) {
  uint32_t count = 0;
  check(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr));
  std::vector<VkExtensionProperties> properties(count);
  check(vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, properties.data()));
  std::vector<std::string> names;
  names.reserve(count);
  for (const VkExtensionProperties& extension : properties) names.emplace_back(extension.extensionName);
  return names;
}

void create_logical_device(Device& device) {
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES};
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features11};
  VkPhysicalDeviceVulkan13Features features13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, &features12};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features13};
  VkPhysicalDeviceMeshShaderFeaturesEXT mesh{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
  VkPhysicalDeviceRayQueryFeaturesKHR ray_query{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR scenes{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR};
  VkPhysicalDeviceRayTracingPipelineFeaturesKHR ray_pipeline{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
  VkPhysicalDeviceShaderClockFeaturesKHR clock{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR};
  CooperativeMatrixFeatures matrices;
  const OptionalExtension optional[] = {{"VK_KHR_cooperative_matrix", &matrices},
                                        {"VK_KHR_ray_tracing_pipeline", &ray_pipeline},
                                        {"VK_KHR_shader_clock", &clock},
                                        {"VK_EXT_mesh_shader", &mesh},
                                        {"VK_KHR_ray_query", &ray_query},
                                        {"VK_KHR_acceleration_structure", &scenes},
                                        {"VK_KHR_deferred_host_operations", nullptr},
                                        {"VK_EXT_shader_stencil_export", nullptr}};
  std::vector<const char*> enabled;
  for (const OptionalExtension& extension : optional) {
    if (std::find(device.extensions.begin(), device.extensions.end(), extension.name) == device.extensions.end())
      continue;
    enabled.push_back(extension.name);
    if (!extension.features) continue;
    static_cast<VkBaseOutStructure*>(extension.features)->pNext = static_cast<VkBaseOutStructure*>(features.pNext);
    features.pNext = extension.features;
  }
  vkGetPhysicalDeviceFeatures2(device.physical, &features);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{
      .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = static_cast<uint32_t>(enabled.size()),
                                .ppEnabledExtensionNames = enabled.data()};
  check(vkCreateDevice(device.physical, &info, nullptr, &device.handle));
  vkGetDeviceQueue(device.handle, 0, 0, &device.queue);
}

Device open_device() {
  Device device;
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  check(vkCreateInstance(&info, nullptr, &device.instance));
  device.physical = choose_physical_device(device.instance);
  device.extensions = list_extensions(device.physical);
  create_logical_device(device);
  return device;
}

}  // namespace

void check(VkResult result) {
  if (result < 0) throw std::runtime_error("the Vulkan driver returned error " + std::to_string(result));
}

const Device& Device::shared() {
  static const Device device = open_device();
  return device;
}

bool device_has_extension(std::string_view name) {
  const std::vector<std::string>& extensions = Device::shared().extensions;
  return std::find(extensions.begin(), extensions.end(), name) != extensions.end();
}

Submission::Submission() {
  VkCommandPool pool = create(vkCreateCommandPool, vkDestroyCommandPool, {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO});
  const VkCommandBufferAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device.handle, &info, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin));
}

Submission::~Submission() {
  for (; !clean_ups_.empty(); clean_ups_.pop_back()) clean_ups_.back()();
}

VkDeviceMemory Submission::allocate(const VkMemoryRequirements& requirements, VkMemoryPropertyFlags properties) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(device.physical, &memory);
  const VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                        VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
    if (!(requirements.memoryTypeBits >> type & 1) ||
        (memory.memoryTypes[type].propertyFlags & properties) != properties)
      continue;
    return create(vkAllocateMemory, vkFreeMemory,
                  {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, requirements.size, type});
  }
  throw std::runtime_error("the Vulkan driver has no suitable memory");
}

Buffer Submission::make_buffer(size_t size, std::span<const uint8_t> contents) {
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                             VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
                             VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  if (device_has_extension("VK_KHR_acceleration_structure")) {
    usage |= VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
             VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
  }
  if (device_has_extension("VK_KHR_ray_tracing_pipeline")) usage |= VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR;
  size = std::max(size, contents.size());
  Buffer buffer{create(vkCreateBuffer, vkDestroyBuffer,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage})};
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device.handle, buffer.handle, &requirements);
  VkDeviceMemory memory =
      allocate(requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(device.handle, buffer.handle, memory, 0));
  void* mapped = nullptr;
  check(vkMapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
  buffer.bytes = {static_cast<uint8_t*>(mapped), size};
  std::fill(std::copy(contents.begin(), contents.end(), buffer.bytes.begin()), buffer.bytes.end(), 0);
  const VkBufferDeviceAddressInfo address{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr, buffer.handle};
  buffer.address = vkGetBufferDeviceAddress(device.handle, &address);
  return buffer;
}

void Submission::barrier() const {
  const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0,
                       nullptr);
}

void Submission::submit_and_wait() const {
  barrier();
  check(vkEndCommandBuffer(commands));
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
  check(vkQueueSubmit(device.queue, 1, &info, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(device.queue));
}

}  // namespace hlslc::testing
