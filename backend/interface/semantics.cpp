#include "backend/interface/semantics.h"

#include <algorithm>

#include "ir/spirv.h"
#include "support/suggestion.h"
#include "support/text.h"

namespace hlslc::backend {
namespace {

using namespace port;
using enum ir::Scalar;

constexpr uint32_t kBetweenVertexStages =
    VertexOut | HullPointIn | HullPointOut | DomainPointIn | DomainOut | GeometryVertexIn | GeometryOut;
constexpr uint32_t kToRasteriser = VertexOut | DomainOut | GeometryOut | MeshPrimitiveOut;
constexpr uint32_t kBeforeRasteriser = (VertexIn | PerPatch | kBetweenVertexStages) & ~kToRasteriser;
constexpr uint32_t kWorkgroups = ComputeIn | TaskIn | MeshIn;
constexpr uint32_t kGraphicsInputs = VertexIn | HullIn | PatchIn | DomainIn | GeometryIn | PixelIn | MeshIn;
constexpr uint32_t kPositions = kBetweenVertexStages | MeshVertexOut;

constexpr SystemValue kUserSemantic = {
    "", 0, VertexIn | kBetweenVertexStages | PerPatch | PixelIn | MeshVertexOut | MeshPrimitiveOut, kNoBuiltIn, F32,
    0,  0};

// clang-format off
constexpr SystemValue kSystemValues[] = {
  {"SV_Position", kPositions, VertexIn | PerPatch, spv::BuiltInPosition, F32, 4, 0, Adaptation::Position},
  {"SV_Position", PixelIn, 0, spv::BuiltInFragCoord, F32, 4, 0, Adaptation::FragmentPosition},
  {"SV_Target", 0, PixelOut, kNoBuiltIn, F32, 0, 0, Adaptation::Target},
  {"SV_DispatchThreadID", kWorkgroups, 0, spv::BuiltInGlobalInvocationId, U32, 3, 0},
  {"SV_GroupID", kWorkgroups, 0, spv::BuiltInWorkgroupId, U32, 3, 0},
  {"SV_GroupThreadID", kWorkgroups | CoalescingNodeIn, 0, spv::BuiltInLocalInvocationId, U32, 3, 0},
  {"SV_GroupIndex", kWorkgroups | CoalescingNodeIn, 0, spv::BuiltInLocalInvocationIndex, U32, 1, 0},
  {"SV_VertexID", VertexIn, 0, spv::BuiltInVertexIndex, U32, 1, 0, Adaptation::VertexIndex},
  {"SV_InstanceID", VertexIn, kBetweenVertexStages | PixelIn, spv::BuiltInInstanceIndex, U32, 1, 0, Adaptation::InstanceIndex},
  {"SV_StartVertexLocation", VertexIn, 0, spv::BuiltInBaseVertex, U32, 1, 0},
  {"SV_StartInstanceLocation", VertexIn, 0, spv::BuiltInBaseInstance, U32, 1, 0},
  {"SV_ClipDistance", kPositions | PixelIn, VertexIn | PerPatch, spv::BuiltInClipDistance, F32, 1, 0, Adaptation::Distance},
  {"SV_CullDistance", kPositions | PixelIn, VertexIn | PerPatch, spv::BuiltInCullDistance, F32, 1, 0, Adaptation::Distance},
  {"SV_RenderTargetArrayIndex", kToRasteriser | PixelIn, kBeforeRasteriser, spv::BuiltInLayer, U32, 1, 0},
  {"SV_ViewportArrayIndex", kToRasteriser | PixelIn, kBeforeRasteriser, spv::BuiltInViewportIndex, U32, 1, 0},
  {"SV_PrimitiveID", HullIn | PatchIn | DomainIn | GeometryIn | GeometryOut | PixelIn | MeshPrimitiveOut, 0, spv::BuiltInPrimitiveId, U32, 1, 0},
  {"SV_OutputControlPointID", HullIn, 0, spv::BuiltInInvocationId, U32, 1, 0},
  {"SV_GSInstanceID", GeometryIn, 0, spv::BuiltInInvocationId, U32, 1, 0},
  {"SV_DomainLocation", DomainIn, 0, spv::BuiltInTessCoord, F32, 3, 0},
  {"SV_TessFactor", PerPatch, 0, spv::BuiltInTessLevelOuter, F32, 1, 4},
  {"SV_InsideTessFactor", PerPatch, 0, spv::BuiltInTessLevelInner, F32, 1, 2},
  {"SV_SampleIndex", PixelIn, 0, spv::BuiltInSampleId, U32, 1, 0},
  {"SV_IsFrontFace", PixelIn, GeometryOut, spv::BuiltInFrontFacing, Bool, 1, 0},
  {"SV_Coverage", PixelIn | PixelOut, 0, spv::BuiltInSampleMask, U32, 1, 1},
  {"SV_InnerCoverage", PixelIn, 0, spv::BuiltInFullyCoveredEXT, Bool, 1, 0},
  {"SV_Depth", PixelOut, 0, spv::BuiltInFragDepth, F32, 1, 0},
  {"SV_DepthGreaterEqual", PixelOut, 0, spv::BuiltInFragDepth, F32, 1, 0, Adaptation::Convert, spv::ExecutionModeDepthGreater},
  {"SV_DepthLessEqual", PixelOut, 0, spv::BuiltInFragDepth, F32, 1, 0, Adaptation::Convert, spv::ExecutionModeDepthLess},
  {"SV_StencilRef", PixelOut, 0, spv::BuiltInFragStencilRefEXT, U32, 1, 0},
  {"SV_ViewID", kGraphicsInputs, 0, spv::BuiltInViewIndex, U32, 1, 0},
  {"SV_Barycentrics", PixelIn, 0, spv::BuiltInBaryCoordKHR, F32, 3, 0, Adaptation::Barycentrics},
  {"SV_ShadingRate", kToRasteriser & ~DomainOut, (kBeforeRasteriser & ~VertexIn) | DomainOut, spv::BuiltInPrimitiveShadingRateKHR, U32, 1, 0},
  {"SV_ShadingRate", PixelIn, 0, spv::BuiltInShadingRateKHR, U32, 1, 0},
  {"SV_CullPrimitive", MeshPrimitiveOut | PixelIn, 0, spv::BuiltInCullPrimitiveEXT, Bool, 1, 0},
};

constexpr SystemValue kVulkanBuiltIns[] = {
  {"PointSize", kPositions | PixelIn, 0, spv::BuiltInPointSize, F32, 1, 0},
  {"HelperInvocation", PixelIn, 0, spv::BuiltInHelperInvocation, Bool, 1, 0},
  {"BaseVertex", VertexIn, 0, spv::BuiltInBaseVertex, U32, 1, 0},
  {"BaseInstance", VertexIn, 0, spv::BuiltInBaseInstance, U32, 1, 0},
  {"DrawIndex", VertexIn | TaskIn | MeshIn, 0, spv::BuiltInDrawIndex, U32, 1, 0},
  {"DeviceIndex", kGraphicsInputs | kWorkgroups, 0, spv::BuiltInDeviceIndex, U32, 1, 0},
  {"ViewportMaskNV", MeshPrimitiveOut, 0, spv::BuiltInViewportMaskNV, U32, 1, 1},
};

// Direct3D 9's names. Each is an ordinary semantic at any other port.
constexpr SystemValue kLegacyValues[] = {
  {"POSITION", VertexOut | DomainOut | GeometryOut, 0, spv::BuiltInPosition, F32, 4, 0, Adaptation::Position},
  {"PSIZE", VertexOut, 0, spv::BuiltInPointSize, F32, 1, 0},
  {"VPOS", PixelIn, 0, spv::BuiltInFragCoord, F32, 4, 0, Adaptation::PixelCorner},
  {"VFACE", PixelIn, 0, spv::BuiltInFrontFacing, Bool, 1, 0, Adaptation::SignedFace},
  {"COLOR", 0, PixelOut, kNoBuiltIn, F32, 0, 0, Adaptation::Target},
  {"DEPTH", PixelOut, 0, spv::BuiltInFragDepth, F32, 1, 0},
};
// clang-format on

}  // namespace

std::vector<std::string_view> system_value_names() {
  std::vector<std::string_view> names;
  for (const SystemValue& row : kSystemValues) {
    if (names.empty() || names.back() != row.name) names.push_back(row.name);
  }
  return names;
}

std::string_view describe_port(uint32_t port) {
  switch (port) {
    case VertexIn: return "a vertex shader input";
    case VertexOut: return "a vertex shader output";
    case HullIn: return "a hull shader input";
    case HullPointIn: return "a hull shader's input control point";
    case HullPointOut: return "a hull shader's output control point";
    case PatchIn: return "a patch constant function's input";
    case PatchOut: return "a patch constant function's output";
    case DomainIn: return "a domain shader input";
    case DomainPointIn: return "a domain shader's control point";
    case DomainOut: return "a domain shader output";
    case GeometryIn: return "a geometry shader input outside its vertices";
    case GeometryVertexIn: return "a geometry shader's input vertex";
    case GeometryOut: return "a geometry shader output";
    case PixelIn: return "a pixel shader input";
    case PixelOut: return "a pixel shader output";
    case ComputeIn: return "a compute shader input";
    case CoalescingNodeIn: return "a coalescing node's input";
    case ThreadNodeIn: return "a thread node's input";
    case TaskIn: return "an amplification shader input";
    case MeshIn: return "a mesh shader input";
    case MeshVertexOut: return "a mesh shader's vertex";
    case MeshPrimitiveOut: return "a mesh shader's primitive";
    default: return "an output of this stage";
  }
}

Semantic split_semantic(std::string_view text) {
  const size_t name_length = text.find_last_not_of("0123456789") + 1;
  Semantic semantic{text.substr(0, name_length)};
  for (const char digit : text.substr(name_length)) semantic.index = semantic.index * 10 + (digit - '0');
  return semantic;
}

std::string_view closest_system_value(std::string_view name, uint32_t port) {
  Suggester suggester(name);
  for (const SystemValue& value : kSystemValues) {
    if ((value.built_in_ports | value.plain_ports) & port) suggester.consider(value.name);
  }
  return suggester.best();
}

const SystemValue* find_system_value(std::string_view name, uint32_t port) {
  if (!same_but_for_case(name.substr(0, 3), "SV_")) return &kUserSemantic;
  const SystemValue* misplaced = nullptr;
  for (const SystemValue& value : kSystemValues) {
    if (!same_but_for_case(value.name, name)) continue;
    if ((value.built_in_ports | value.plain_ports) & port) return &value;
    misplaced = &value;
  }
  return misplaced;
}

const SystemValue* find_legacy_value(Semantic semantic, uint32_t port) {
  for (const SystemValue& value : kLegacyValues) {
    const bool is_here = (value.plain_ports & port) || ((value.built_in_ports & port) && semantic.index == 0);
    if (is_here && same_but_for_case(value.name, semantic.name)) return &value;
  }
  return nullptr;
}

const SystemValue* find_vulkan_built_in(std::string_view name) {
  const auto* found = std::ranges::find(kVulkanBuiltIns, name, &SystemValue::name);
  return found == std::end(kVulkanBuiltIns) ? nullptr : found;
}

}  // namespace hlslc::backend
