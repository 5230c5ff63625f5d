#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "support/options.h"

// Runs compiled shaders on a Vulkan driver. A driver's error is thrown as std::runtime_error.
namespace hlslc::testing {

using Bytes = std::vector<uint8_t>;

struct JobShader {
  Stage stage;
  std::vector<uint32_t> module;
};

// One instance of an acceleration structure's triangles, or of their bounding boxes.
struct SceneInstance {
  bool has_boxes = false;
  uint32_t id = 0;
  uint32_t record_offset = 0;
  uint32_t geometry_index = 0;
  std::array<float, 12> transform{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
};

// A buffer, texture, sampler, vertex attribute or block of push constants. The module says which.
struct JobResource {
  Bytes bytes;                     // for a texture, its mip levels in order; for an acceleration structure, triangles
  std::string format = "rgba32f";  // of a texture or texel buffer
  std::array<uint32_t, 3> size{1, 1, 1};  // width, height, and depth or layers
  uint32_t mip_levels = 1;
  uint32_t samples = 1;  // if multisampled, every sample starts as the first texel and none is read back
  bool linear_filter = false;
  bool wraps = false;
  bool compares = false;                 // with "less"
  std::vector<SceneInstance> instances;  // if empty, one default instance
  std::string address_of;                // the buffer whose device address this buffer holds
};

enum class Topology : uint8_t { Points, Lines, Triangles, TriangleStrip, Patches };

// A dispatch of groups or of a library's rays, or a draw into the resource named "target".
struct Job {
  std::vector<JobShader> shaders;
  std::map<std::string, JobResource> resources;  // by the module's names, with "[i]" after an array's
  std::map<uint32_t, Bytes> specialisation;
  std::array<uint32_t, 3> groups{1, 1, 1};
  uint32_t vertex_count = 3;
  uint32_t instance_count = 1;
  Topology topology = Topology::Triangles;
  uint32_t patch_size = 3;
};

bool device_has_extension(std::string_view name);

// Leaves each resource's final contents in the job. A resource that the job does not list starts as zeros.
void run_job(Job& job);

}  // namespace hlslc::testing
