#pragma once

// SPIRV-Headers' names for opcodes and operands, which the op table and the intrinsics use.
#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp>

// The default build has SPIRV-Headers 1.4.309, but a system's may be as old as 1.3.239. So each later name that hlslc
// uses is listed here too. Write it as `spv::Name`: a qualified lookup follows the using-directive only when the header
// lacks the name. Where the header has it, the assertion checks the value.
namespace spv {

namespace since_1_3_239 {}
using namespace since_1_3_239;

#define HLSLC_NEWER_NAME(Kind, Name, value)              \
  namespace since_1_3_239 {                              \
  inline constexpr Kind Name = static_cast<Kind>(value); \
  }                                                      \
  static_assert(spv::Name == (value))

HLSLC_NEWER_NAME(Capability, CapabilityQuadControlKHR, 5087);
HLSLC_NEWER_NAME(Capability, CapabilityRayTracingPositionFetchKHR, 5336);
HLSLC_NEWER_NAME(Capability, CapabilityRayQueryPositionFetchKHR, 5391);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeRequireFullQuadsKHR, 5089);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeMaximallyReconvergesKHR, 6023);
HLSLC_NEWER_NAME(Op, OpGroupNonUniformQuadAllKHR, 5110);
HLSLC_NEWER_NAME(Op, OpGroupNonUniformQuadAnyKHR, 5111);

#undef HLSLC_NEWER_NAME

}  // namespace spv
