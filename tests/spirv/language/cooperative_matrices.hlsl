// flags: -T cs_6_2 -enable-16bit-types -fspv-target-env=vulkan1.3
// has: OpCapability CooperativeMatrixKHR
// has: OpMemoryModel Logical Vulkan
// has: OpCooperativeMatrixLoadKHR * MakePointerVisible|NonPrivatePointer %uint_5
// has: OpCooperativeMatrixMulAddKHR * MatrixASignedComponentsKHR|*|SaturatingAccumulationKHR
// has 1: OpUConvert
// has 1: OpBitcast
// lacks: OpSConvert
#include <vk/khr/cooperative_matrix.h>

using namespace vk;
globallycoherent RWStructuredBuffer<uint16_t> narrow;
RWStructuredBuffer<int> output;

[numthreads(32, 1, 1)]
void main() {
  using Narrow = khr::CooperativeMatrixA<uint16_t, ScopeSubgroup, 16, 8>;
  // An unsigned number keeps its value in a wider signed type.
  khr::CooperativeMatrixA<int, ScopeSubgroup, 16, 8> left =
      Narrow::CoherentLoad<CooperativeMatrixLayoutRowMajorKHR>(narrow, 0, 8).cast<int>();
  khr::cooperativeMatrixSaturatingMultiplyAdd(left, khr::CooperativeMatrixB<int, ScopeSubgroup, 8, 4>::Splat(2),
                                              khr::CooperativeMatrixAccumulator<int, ScopeSubgroup, 16, 4>::Splat(0))
      .Store<CooperativeMatrixLayoutRowMajorKHR>(output, 0, 4);
}
