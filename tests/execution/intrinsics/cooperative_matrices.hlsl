// The matrices are 8 by 8, which lavapipe has. Row r of `input` is r + 1 in its first column and 1 in the others.
// flags: -T cs_6_2 -enable-16bit-types -fspv-target-env=vulkan1.3
// needs: VK_KHR_cooperative_matrix
// data input: half 1 1*7  2 1*7  3 1*7  4 1*7  5 1*7  6 1*7  7 1*7  8 1*7
// data wide: uint 4000000000*64
#include <vk/khr/cooperative_matrix.h>

StructuredBuffer<half> input;
RWStructuredBuffer<uint> wide;
globallycoherent RWStructuredBuffer<half> product;
RWStructuredBuffer<half> arithmetic;
RWStructuredBuffer<int> converted;
RWStructuredBuffer<half> transposed;
RWStructuredBuffer<uint> lengths;
groupshared half tile[64];

static const vk::CooperativeMatrixLayout kRows = vk::CooperativeMatrixLayoutRowMajorKHR;
static const vk::CooperativeMatrixLayout kColumns = vk::CooperativeMatrixLayoutColumnMajorKHR;
using Left = vk::khr::CooperativeMatrixA<half, vk::ScopeSubgroup, 8, 8>;
using Right = vk::khr::CooperativeMatrixB<half, vk::ScopeSubgroup, 8, 8>;
using Sum = vk::khr::CooperativeMatrixAccumulator<half, vk::ScopeSubgroup, 8, 8>;
using Words = vk::khr::CooperativeMatrixAccumulator<uint, vk::ScopeSubgroup, 8, 8>;

[numthreads(8, 1, 1)]
void main() {
  // expect product: half 136 108*7  137 109*7
  Sum sum = vk::khr::cooperativeMatrixMultiplyAdd(Left::Load<kRows>(input, 0, 8), Right::Load<kRows>(input, 0, 8),
                                                  Sum::Splat(100));
  sum.CoherentStore<kRows>(product, 0, 8);

  // expect arithmetic: half 5 5*7  12 5*7  23
  Sum plain = Sum::Load<kRows>(input, 0, 8);
  Sum result = (plain * plain * 4 - plain.negate() + plain) / Sum::Splat(2);
  for (uint i = 0; i < Sum::GetLength(); ++i) result.Set(result.Get(i) + 2, i);
  result.Store<vk::MemoryAccessNontemporalMask, kRows>(arithmetic, 0, 8);

  // expect converted: int -1 -1*7  -2 -1*7
  plain.negate().cast<int>().Store<kRows>(converted, 0, 8);
  // expect wide: uint 2000000000*64
  (Words::Load<kRows>(wide, 0, 8) / Words::Splat(2)).Store<kRows>(wide, 0, 8);

  // expect transposed: half 1 2 3 4 5 6 7 8  1*56
  plain.Store<kColumns>(vk::GetGroupSharedAddress(tile[0]), 8);
  GroupMemoryBarrierWithGroupSync();
  Sum::Load<kRows>(vk::GetGroupSharedAddress(tile[0]), 8).Store<kRows>(transposed, 0, 8);

  // expect lengths: uint 64
  lengths[0] = WaveActiveSum(Sum::GetLength());
}
