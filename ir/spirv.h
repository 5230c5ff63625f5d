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
HLSLC_NEWER_NAME(Capability, CapabilityShaderEnqueueAMDX, 5067);
HLSLC_NEWER_NAME(StorageClass, StorageClassNodePayloadAMDX, 5068);
HLSLC_NEWER_NAME(BuiltIn, BuiltInRemainingRecursionLevelsAMDX, 5021);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeCoalescingAMDX, 5069);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeMaxNodeRecursionAMDX, 5071);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeStaticNumWorkgroupsAMDX, 5072);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeShaderIndexAMDX, 5073);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeMaxNumWorkgroupsAMDX, 5077);
HLSLC_NEWER_NAME(ExecutionMode, ExecutionModeSharesInputWithAMDX, 5102);
HLSLC_NEWER_NAME(Decoration, DecorationNodeSharesPayloadLimitsWithAMDX, 5019);
HLSLC_NEWER_NAME(Decoration, DecorationNodeMaxPayloadsAMDX, 5020);
HLSLC_NEWER_NAME(Decoration, DecorationTrackFinishWritingAMDX, 5078);
HLSLC_NEWER_NAME(Decoration, DecorationPayloadNodeNameAMDX, 5091);
HLSLC_NEWER_NAME(Decoration, DecorationPayloadNodeBaseIndexAMDX, 5098);
HLSLC_NEWER_NAME(Decoration, DecorationPayloadNodeSparseArrayAMDX, 5099);
HLSLC_NEWER_NAME(Decoration, DecorationPayloadNodeArraySizeAMDX, 5100);
HLSLC_NEWER_NAME(Decoration, DecorationPayloadDispatchIndirectAMDX, 5105);
HLSLC_NEWER_NAME(Op, OpAllocateNodePayloadsAMDX, 5074);
HLSLC_NEWER_NAME(Op, OpEnqueueNodePayloadsAMDX, 5075);
HLSLC_NEWER_NAME(Op, OpTypeNodePayloadArrayAMDX, 5076);
HLSLC_NEWER_NAME(Op, OpFinishWritingNodePayloadAMDX, 5078);
HLSLC_NEWER_NAME(Op, OpNodePayloadArrayLengthAMDX, 5090);
HLSLC_NEWER_NAME(Op, OpIsNodePayloadValidAMDX, 5101);
HLSLC_NEWER_NAME(Op, OpConstantStringAMDX, 5103);
HLSLC_NEWER_NAME(Op, OpCooperativeMatrixLengthKHR, 4460);
HLSLC_NEWER_NAME(Op, OpTypeUntypedPointerKHR, 4417);
HLSLC_NEWER_NAME(Op, OpUntypedVariableKHR, 4418);
HLSLC_NEWER_NAME(Op, OpUntypedAccessChainKHR, 4419);
HLSLC_NEWER_NAME(Capability, CapabilityDescriptorHeapEXT, 5128);
HLSLC_NEWER_NAME(BuiltIn, BuiltInSamplerHeapEXT, 5122);
HLSLC_NEWER_NAME(BuiltIn, BuiltInResourceHeapEXT, 5123);
HLSLC_NEWER_NAME(Decoration, DecorationArrayStrideIdEXT, 5124);
HLSLC_NEWER_NAME(Op, OpTypeBufferEXT, 5115);
HLSLC_NEWER_NAME(Op, OpBufferPointerEXT, 5119);
HLSLC_NEWER_NAME(Op, OpUntypedImageTexelPointerEXT, 5126);
HLSLC_NEWER_NAME(Op, OpConstantSizeOfEXT, 5129);

#undef HLSLC_NEWER_NAME

}  // namespace spv
