#pragma once

#include <cstdint>

#include "ir/spirv.h"

// What the oldest supported SPIRV-Headers lack.
namespace hlslc::backend::newer {

inline constexpr uint32_t kCapabilityQuadControl = 5087;
inline constexpr uint32_t kCapabilityRayTracingPositionFetch = 5336;
inline constexpr uint32_t kCapabilityRayQueryPositionFetch = 5391;
inline constexpr uint32_t kModeRequireFullQuads = 5089;
inline constexpr uint32_t kModeMaximallyReconverges = 6023;
inline constexpr uint32_t kOpQuadAll = 5110;
inline constexpr uint32_t kOpQuadAny = 5111;

}  // namespace hlslc::backend::newer
