#include "frontend/check/builtin.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

constexpr NamedConstant kConstants[] = {
    {"RAY_FLAG_NONE", 0},
    {"RAY_FLAG_FORCE_OPAQUE", 0x1},
    {"RAY_FLAG_FORCE_NON_OPAQUE", 0x2},
    {"RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4},
    {"RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8},
    {"RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10},
    {"RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20},
    {"RAY_FLAG_CULL_OPAQUE", 0x40},
    {"RAY_FLAG_CULL_NON_OPAQUE", 0x80},
    {"RAY_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAY_FLAG_FORCE_OMM_2_STATE", 0x400},
    {"RAYQUERY_FLAG_NONE", 0},
    {"RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS", 1},
    {"HIT_KIND_NONE", 0},
    {"HIT_KIND_TRIANGLE_FRONT_FACE", 0xFE},
    {"HIT_KIND_TRIANGLE_BACK_FACE", 0xFF},
    {"COMMITTED_NOTHING", 0},
    {"COMMITTED_TRIANGLE_HIT", 1},
    {"COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2},
    {"CANDIDATE_NON_OPAQUE_TRIANGLE", 0},
    {"CANDIDATE_PROCEDURAL_PRIMITIVE", 1},
    {"STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS", 1},
    {"STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS", 2},
    {"STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS", 4},
    {"RAYTRACING_PIPELINE_FLAG_NONE", 0},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES", 0x100},
    {"RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200},
    {"RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS", 0x400},
    {"UAV_MEMORY", 0x1},
    {"GROUP_SHARED_MEMORY", 0x2},
    {"NODE_INPUT_MEMORY", 0x4},
    {"NODE_OUTPUT_MEMORY", 0x8},
    {"ALL_MEMORY", 0xF},
    {"GROUP_SYNC", 0x1},
    {"GROUP_SCOPE", 0x2},
    {"DEVICE_SCOPE", 0x4},
    {"vk::CrossDeviceScope", 0},
    {"vk::DeviceScope", 1},
    {"vk::WorkgroupScope", 2},
    {"vk::SubgroupScope", 3},
    {"vk::InvocationScope", 4},
    {"vk::QueueFamilyScope", 5},
};

}  // namespace

std::span<const NamedConstant> builtin_constants() { return kConstants; }

const Expression* find_builtin_constant(Context& context, std::string_view name, SourceRange range) {
  for (const NamedConstant& constant : kConstants) {
    if (constant.name == name) return context.make_integer(ScalarKind::Uint, range, constant.value);
  }
  if (name != "ResourceDescriptorHeap" && name != "SamplerDescriptorHeap") return nullptr;
  if (!context.options.profile.at_least(6, 6)) return context.error(range, msg::needs_model_6_6(name));
  const ir::Heap heap = name.front() == 'R' ? ir::Heap::Resource : ir::Heap::Sampler;
  const Type* type = context.types.intern({.kind = TypeKind::Heap, .count = static_cast<uint32_t>(heap)});
  Expression* node = context.make(ExpressionKind::Heap, type, range);
  node->is_constant = false;
  return node;
}

}  // namespace hlslc::frontend
