#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "ir/type.h"

namespace hlslc::backend {

// A port is a place in the pipeline where values enter or leave a shader. Each is a bit, so that ports form sets.
namespace port {

enum : uint32_t {
  VertexIn = 1 << 0,
  VertexOut = 1 << 1,
  HullIn = 1 << 2,
  HullPointIn = 1 << 3,
  HullPointOut = 1 << 4,
  PatchIn = 1 << 5,  // the patch constant function's
  PatchOut = 1 << 6,
  DomainIn = 1 << 7,
  DomainPointIn = 1 << 8,
  DomainOut = 1 << 9,
  GeometryIn = 1 << 10,
  GeometryVertexIn = 1 << 11,
  GeometryOut = 1 << 12,
  PixelIn = 1 << 13,
  PixelOut = 1 << 14,
  ComputeIn = 1 << 15,
  TaskIn = 1 << 16,
  MeshIn = 1 << 17,
  MeshVertexOut = 1 << 18,
  MeshPrimitiveOut = 1 << 19,
  ComputeOut = 1 << 20,  // no semantic is valid here
  CoalescingNodeIn = 1 << 21,
  ThreadNodeIn = 1 << 22,  // nor here

  Outputs = VertexOut | HullPointOut | PatchOut | DomainOut | GeometryOut | PixelOut | MeshVertexOut |
            MeshPrimitiveOut | ComputeOut,
  PerPatch = PatchOut | DomainIn,
};

}  // namespace port

std::string_view describe_port(uint32_t port);

// How a system value's declared type is matched to its Vulkan variable, where a conversion is not enough.
enum class Adaptation : uint8_t {
  Convert,
  Position,
  FragmentPosition,
  Distance,     // clip and cull distances share one array each
  PixelCorner,  // VPOS
  SignedFace,   // VFACE
  Barycentrics,
  VertexIndex,
  InstanceIndex,
  Target,
  FlatIndices,  // SPV_NV_mesh_shader lists all primitives' indices in one array
};

inline constexpr uint32_t kNoBuiltIn = ~0U;

struct SystemValue {
  std::string_view name;
  uint32_t built_in_ports;
  uint32_t plain_ports;  // where it is an ordinary variable with a location
  uint32_t built_in;
  ir::Scalar scalar;  // U32 stands for either 32-bit integer
  uint8_t lanes;
  uint8_t array_length;
  Adaptation adaptation = Adaptation::Convert;
  uint32_t execution_mode = 0;  // the mode that a shader must declare to write it, or 0
};

// A semantic split from its index.
struct Semantic {
  std::string_view name;
  uint32_t index = 0;
};

Semantic split_semantic(std::string_view text);

// The table's row for a semantic at a port. If the name has rows only for other ports, returns one of those, and the
// caller reports it as misplaced. An unknown name gives null if it starts with SV_, and otherwise the row for user
// semantics.
const SystemValue* find_system_value(std::string_view name, uint32_t port);
// The system value at this port that a misspelt name most likely meant. Empty if none is close.
std::string_view closest_system_value(std::string_view name, uint32_t port);
std::vector<std::string_view> system_value_names();
// The meaning that Direct3D 9 gives a semantic at a port, or null.
const SystemValue* find_legacy_value(Semantic semantic, uint32_t port);
// What the argument of [[vk::builtin]] means, or null.
const SystemValue* find_vulkan_built_in(std::string_view name);

}  // namespace hlslc::backend
