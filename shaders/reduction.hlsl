// Reduces an array to one value for each group of threads. Dispatch it again on its output until one value is left.
//
//   hlslc -T cs_6_0 -D OPERATION=Maximum shaders/reduction.hlsl -Fo maximum.spv

#ifndef OPERATION
#define OPERATION Sum
#endif

struct Sum {
  static float identity() { return 0; }
  static float combine(float a, float b) { return a + b; }
};

struct Maximum {
  static float identity() { return -3.402823466e38; }
  static float combine(float a, float b) { return max(a, b); }
};

struct Range {
  uint count;
};

static const uint kGroupSize = 64;
static const uint kValuesPerThread = 4;

StructuredBuffer<float> values : register(t0);
RWStructuredBuffer<float> results : register(u1);
[[vk::push_constant]] Range range;

groupshared float partials[kGroupSize];

// Every thread of the group has to call this, and the first gets the result.
template <typename Operation>
float reduceGroup(uint first, uint thread) {
  float partial = Operation::identity();
  [unroll] for (uint i = 0; i < kValuesPerThread; ++i) {
    // Neighbouring threads read neighbouring values.
    const uint index = first + i * kGroupSize + thread;
    if (index < range.count) partial = Operation::combine(partial, values[index]);
  }
  [unroll] for (uint stride = kGroupSize / 2; stride > 0; stride /= 2) {
    if (thread >= stride && thread < 2 * stride) partials[thread] = partial;
    GroupMemoryBarrierWithGroupSync();
    if (thread < stride) partial = Operation::combine(partial, partials[thread + stride]);
  }
  return partial;
}

[numthreads(kGroupSize, 1, 1)]
void main(uint group : SV_GroupID, uint thread : SV_GroupIndex) {
  const float result = reduceGroup<OPERATION>(group * kGroupSize * kValuesPerThread, thread);
  if (thread == 0) results[group] = result;
}
