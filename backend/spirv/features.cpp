#include "backend/spirv/features.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "ir/spirv.h"
#include "ir/target.h"
#include "support/messages/vulkan.h"

namespace hlslc::backend {
namespace {

constexpr uint32_t kNever = 99;

struct ExtensionInfo {
  std::string_view name;
  uint32_t core_version;
};

constexpr ExtensionInfo kExtensions[] = {
#define EXTENSION(name, spelling, core_version) {spelling, core_version},
#include "backend/spirv/extensions.def"
};
static_assert(std::size(kExtensions) <= 64, "sets of extensions are 64-bit masks");

std::optional<Extension> find_extension(std::string_view name) {
  for (size_t i = 0; i < std::size(kExtensions); ++i) {
    if (kExtensions[i].name == name) return static_cast<Extension>(i);
  }
  return std::nullopt;
}

std::optional<Extension> extension_of(uint32_t capability) {
  if (capability >= spv::CapabilityShaderNonUniform &&
      capability <= spv::CapabilityStorageTexelBufferArrayNonUniformIndexing) {
    return Extension::DescriptorIndexing;
  }
  switch (capability) {
    case spv::CapabilityStorageBuffer16BitAccess:
    case spv::CapabilityUniformAndStorageBuffer16BitAccess:
    case spv::CapabilityStoragePushConstant16:
    case spv::CapabilityStorageInputOutput16: return Extension::Storage16Bit;
    case spv::CapabilityStorageBuffer8BitAccess:
    case spv::CapabilityUniformAndStorageBuffer8BitAccess:
    case spv::CapabilityStoragePushConstant8: return Extension::Storage8Bit;
    case spv::CapabilityDenormPreserve:
    case spv::CapabilityDenormFlushToZero:
    case spv::CapabilitySignedZeroInfNanPreserve:
    case spv::CapabilityRoundingModeRTE:
    case spv::CapabilityRoundingModeRTZ: return Extension::FloatControls;
    case spv::CapabilityFragmentShaderPixelInterlockEXT:
    case spv::CapabilityFragmentShaderSampleInterlockEXT:
    case spv::CapabilityFragmentShaderShadingRateInterlockEXT: return Extension::Interlock;
    case spv::CapabilityDotProduct:
    case spv::CapabilityDotProductInput4x8BitPacked: return Extension::IntegerDotProduct;
    case spv::CapabilityShaderEnqueueAMDX: return Extension::ShaderEnqueue;
    case spv::CapabilityRayTracingOpacityMicromapEXT: return Extension::OpacityMicromap;
    case spv::CapabilityDescriptorHeapEXT: return Extension::DescriptorHeap;
    case spv::CapabilityDeviceGroup: return Extension::DeviceGroup;
    case spv::CapabilityFragmentBarycentricKHR: return Extension::Barycentric;
    case spv::CapabilityFragmentShadingRateKHR: return Extension::ShadingRate;
    case spv::CapabilityFragmentDensityEXT: return Extension::InvocationDensity;
    case spv::CapabilityMultiView: return Extension::Multiview;
    case spv::CapabilityPhysicalStorageBufferAddresses: return Extension::PhysicalStorageBuffer;
    case spv::CapabilitySampleMaskPostDepthCoverage: return Extension::PostDepthCoverage;
    case spv::CapabilityRayQueryKHR: return Extension::RayQuery;
    case spv::CapabilityRayTracingKHR: return Extension::RayTracing;
    case spv::CapabilityRayTracingNV: return Extension::NvRayTracing;
    case spv::CapabilityShaderClockKHR: return Extension::ShaderClock;
    case spv::CapabilityDrawParameters: return Extension::DrawParameters;
    case spv::CapabilityVulkanMemoryModel: return Extension::VulkanMemoryModel;
    case spv::CapabilityDemoteToHelperInvocation: return Extension::Demote;
    case spv::CapabilityFragmentFullyCoveredEXT: return Extension::FullyCovered;
    case spv::CapabilityMeshShadingEXT: return Extension::MeshShader;
    case spv::CapabilityMeshShadingNV: return Extension::NvMeshShader;
    case spv::CapabilityAtomicFloat32AddEXT: return Extension::AtomicFloatAdd;
    case spv::CapabilityAtomicFloat32MinMaxEXT: return Extension::AtomicFloatMinMax;
    case spv::CapabilityInt64ImageEXT: return Extension::ImageInt64;
    case spv::CapabilityStencilExportEXT: return Extension::StencilExport;
    case spv::CapabilityShaderViewportIndexLayerEXT: return Extension::ViewportIndexLayer;
    case spv::CapabilityGroupNonUniformPartitionedNV: return Extension::SubgroupPartitioned;
    case spv::CapabilityQuadControlKHR: return Extension::QuadControl;
    case spv::CapabilityRayTracingPositionFetchKHR:
    case spv::CapabilityRayQueryPositionFetchKHR: return Extension::PositionFetch;
    default: return std::nullopt;
  }
}

bool is_wave_capability(uint32_t capability) {
  return (capability >= spv::CapabilityGroupNonUniform && capability <= spv::CapabilityGroupNonUniformQuad) ||
         capability == spv::CapabilityGroupNonUniformPartitionedNV || capability == spv::CapabilityQuadControlKHR;
}

bool implies_shader(uint32_t capability) {
  switch (capability) {
    case spv::CapabilityShader:
    case spv::CapabilityGeometry:
    case spv::CapabilityTessellation:
    case spv::CapabilityMeshShadingEXT:
    case spv::CapabilityMeshShadingNV:
    case spv::CapabilityRayTracingKHR:
    case spv::CapabilityRayTracingNV: return true;
    default: return false;
  }
}

std::string_view environment_with(uint32_t version) {
  if (version <= 3) return "vulkan1.1";
  return version <= 5 ? "vulkan1.2" : "vulkan1.3";
}

}  // namespace

Features::Features(Compilation& compilation)
    : compilation_(compilation), version_(ir::spirv_minor_version(compilation.options.target.environment)) {
  capabilities_.reserve(8);
  const std::vector<std::string>& names = compilation.options.target.extensions;
  if (names.empty()) allowed_ = ~uint64_t{0};
  for (const std::string& name : names) {
    if (name == "KHR") {
      for (size_t i = 0; i < std::size(kExtensions); ++i) {
        if (kExtensions[i].name.starts_with("SPV_KHR_")) allowed_ |= bit(static_cast<Extension>(i));
      }
    } else if (const std::optional<Extension> extension = find_extension(name)) {
      listed_ |= bit(*extension);
    } else {
      compilation.diagnostics.report({}, msg::unknown_extension(name));
    }
  }
  allowed_ |= listed_;
}

bool Features::has(uint32_t capability) const {
  return std::find(capabilities_.begin(), capabilities_.end(), capability) != capabilities_.end();
}

bool Features::uses_nv_mesh_shaders() const {
  if (listed_ & bit(Extension::MeshShader)) return false;
  return version_ < 4 || (listed_ & bit(Extension::NvMeshShader));
}

void Features::require(uint32_t capability, SourceLocation where) {
  if (has(capability)) return;
  capabilities_.push_back(capability);
  // This capability is core in Vulkan 1.2, but the validator still demands its extension there.
  if (capability == spv::CapabilityInputAttachmentArrayDynamicIndexing && version_ == 5)
    required_ |= bit(Extension::DescriptorIndexing);
  if (is_wave_capability(capability)) require_version(3, "wave operations", where);
  if (const std::optional<Extension> extension = extension_of(capability)) require(*extension, where);
}

void Features::require(Extension extension, SourceLocation where) {
  const ExtensionInfo& info = kExtensions[static_cast<size_t>(extension)];
  if (version_ >= info.core_version || (required_ & bit(extension))) return;
  required_ |= bit(extension);
  if (allows(extension)) return;
  compilation_.diagnostics.report(where, msg::extension_not_allowed(info.name));
}

void Features::require_version(uint32_t version, std::string_view feature, SourceLocation where) {
  if (version <= std::max(version_, reported_version_)) return;
  reported_version_ = version;
  compilation_.diagnostics.report(where, msg::needs_newer_spirv(feature, version, environment_with(version)));
}

void Features::require_ray_tracing(SourceLocation where) {
  if (uses_nv_ray_tracing()) return require(spv::CapabilityRayTracingNV, where);
  require_version(4, "ray tracing shaders", where);
  require(spv::CapabilityRayTracingKHR, where);
}

void Features::require_layer_or_viewport(bool is_layer, Stage stage, SourceLocation where) {
  if (stage == Stage::Mesh) return;
  if (stage != Stage::Vertex && stage != Stage::Domain) {
    return require(is_layer ? spv::CapabilityGeometry : spv::CapabilityMultiViewport, where);
  }
  if (version_ < 5) return require(spv::CapabilityShaderViewportIndexLayerEXT, where);
  require(is_layer ? spv::CapabilityShaderLayer : spv::CapabilityShaderViewportIndex, where);
}

void Features::require_built_in(uint32_t built_in, Stage stage, SourceLocation where) {
  switch (built_in) {
    case spv::BuiltInClipDistance: return require(spv::CapabilityClipDistance, where);
    case spv::BuiltInCullDistance: return require(spv::CapabilityCullDistance, where);
    case spv::BuiltInLayer: return require_layer_or_viewport(true, stage, where);
    case spv::BuiltInViewportIndex: return require_layer_or_viewport(false, stage, where);
    case spv::BuiltInSampleId:
    case spv::BuiltInSamplePosition: return require(spv::CapabilitySampleRateShading, where);
    case spv::BuiltInSubgroupSize:
    case spv::BuiltInNumSubgroups:
    case spv::BuiltInSubgroupId:
    case spv::BuiltInSubgroupLocalInvocationId: return require(spv::CapabilityGroupNonUniform, where);
    case spv::BuiltInSubgroupEqMask:
    case spv::BuiltInSubgroupGeMask:
    case spv::BuiltInSubgroupGtMask:
    case spv::BuiltInSubgroupLeMask:
    case spv::BuiltInSubgroupLtMask: return require(spv::CapabilityGroupNonUniformBallot, where);
    case spv::BuiltInBaseVertex:
    case spv::BuiltInBaseInstance:
    case spv::BuiltInDrawIndex: return require(spv::CapabilityDrawParameters, where);
    case spv::BuiltInPrimitiveShadingRateKHR:
    case spv::BuiltInShadingRateKHR: return require(spv::CapabilityFragmentShadingRateKHR, where);
    case spv::BuiltInFragSizeEXT:
    case spv::BuiltInFragInvocationCountEXT: return require(spv::CapabilityFragmentDensityEXT, where);
    case spv::BuiltInBaryCoordKHR:
    case spv::BuiltInBaryCoordNoPerspKHR: return require(spv::CapabilityFragmentBarycentricKHR, where);
    case spv::BuiltInCullPrimitiveEXT:
      if (uses_nv_mesh_shaders()) require_version(4, "culled primitives", where);
      return require(spv::CapabilityMeshShadingEXT, where);
    case spv::BuiltInRemainingRecursionLevelsAMDX: return require(spv::CapabilityShaderEnqueueAMDX, where);
    case spv::BuiltInDeviceIndex: return require(spv::CapabilityDeviceGroup, where);
    case spv::BuiltInViewIndex: return require(spv::CapabilityMultiView, where);
    case spv::BuiltInFragStencilRefEXT: return require(spv::CapabilityStencilExportEXT, where);
    case spv::BuiltInFullyCoveredEXT: return require(spv::CapabilityFragmentFullyCoveredEXT, where);
    case spv::BuiltInPrimitiveId:
      if (stage == Stage::Pixel) require(spv::CapabilityGeometry, where);
      return;
    default: return;
  }
}

void Features::require_mode(uint32_t execution_mode, SourceLocation where) {
  if (execution_mode >= spv::ExecutionModeStencilRefUnchangedFrontAMD &&
      execution_mode <= spv::ExecutionModeStencilRefLessBackAMD) {
    require(spv::CapabilityStencilExportEXT, where);
    return require(Extension::EarlyAndLateTests, where);
  }
  switch (execution_mode) {
    case spv::ExecutionModePostDepthCoverage: return require(spv::CapabilitySampleMaskPostDepthCoverage, where);
    case spv::ExecutionModeDenormPreserve: return require(spv::CapabilityDenormPreserve, where);
    case spv::ExecutionModeDenormFlushToZero: return require(spv::CapabilityDenormFlushToZero, where);
    case spv::ExecutionModeSignedZeroInfNanPreserve: return require(spv::CapabilitySignedZeroInfNanPreserve, where);
    case spv::ExecutionModeRoundingModeRTE: return require(spv::CapabilityRoundingModeRTE, where);
    case spv::ExecutionModeRoundingModeRTZ: return require(spv::CapabilityRoundingModeRTZ, where);
    case spv::ExecutionModeStencilRefReplacingEXT: return require(spv::CapabilityStencilExportEXT, where);
    case spv::ExecutionModeEarlyAndLateFragmentTestsAMD: return require(Extension::EarlyAndLateTests, where);
    case spv::ExecutionModePixelInterlockOrderedEXT:
    case spv::ExecutionModePixelInterlockUnorderedEXT:
      return require(spv::CapabilityFragmentShaderPixelInterlockEXT, where);
    case spv::ExecutionModeSampleInterlockOrderedEXT:
    case spv::ExecutionModeSampleInterlockUnorderedEXT:
      return require(spv::CapabilityFragmentShaderSampleInterlockEXT, where);
    case spv::ExecutionModeShadingRateInterlockOrderedEXT:
    case spv::ExecutionModeShadingRateInterlockUnorderedEXT:
      return require(spv::CapabilityFragmentShaderShadingRateInterlockEXT, where);
    case spv::ExecutionModeDerivativeGroupQuadsNV:
    case spv::ExecutionModeDerivativeGroupLinearNV:
      require(execution_mode == spv::ExecutionModeDerivativeGroupQuadsNV
                  ? spv::CapabilityComputeDerivativeGroupQuadsNV
                  : spv::CapabilityComputeDerivativeGroupLinearNV);
      return require(listed_ & bit(Extension::NvComputeDerivatives) ? Extension::NvComputeDerivatives
                                                                    : Extension::ComputeDerivatives,
                     where);
    case spv::ExecutionModeRequireFullQuadsKHR:
      if (!has(spv::CapabilityQuadControlKHR)) capabilities_.push_back(spv::CapabilityQuadControlKHR);
      return require(Extension::QuadControl, where);
    case spv::ExecutionModeMaximallyReconvergesKHR: return require(Extension::MaximalReconvergence, where);
    default: return;
  }
}

void Features::request_capability(uint32_t capability) {
  const uint64_t allowed = std::exchange(allowed_, ~uint64_t{0});
  require(capability);
  allowed_ = allowed;
}

void Features::request_extension(std::string_view name) {
  if (const std::optional<Extension> extension = find_extension(name)) {
    required_ |= bit(*extension);
  } else if (std::find(other_extensions_.begin(), other_extensions_.end(), name) == other_extensions_.end()) {
    other_extensions_.push_back(name);
  }
}

void Features::write(Words& words) const {
  if (std::ranges::none_of(capabilities_, implies_shader))
    words.instruction(spv::OpCapability, {spv::CapabilityShader});
  for (const uint32_t capability : capabilities_) words.instruction(spv::OpCapability, {capability});
  for (size_t i = 0; required_ >> i; ++i) {
    if (required_ >> i & 1) words.open(spv::OpExtension).add_string(kExtensions[i].name).close();
  }
  for (const std::string_view name : other_extensions_) words.open(spv::OpExtension).add_string(name).close();
}

}  // namespace hlslc::backend
