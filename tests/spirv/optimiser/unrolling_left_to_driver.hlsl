// An [unroll] loop around a barrier or another loop keeps its hint, unless a constant counter does more than save a test.
// flags: -T cs_6_0 -E barrier
// has 1: OpLoopMerge * Unroll
// has 2: OpControlBarrier
// flags: -T cs_6_0 -E nested
// has 1: OpLoopMerge * Unroll
// has 1: OpLoopMerge * None
// flags: -T cs_6_0 -E local_array
// lacks: OpLoopMerge
// lacks: OpVariable * Function
// flags: -T cs_6_0 -E gather_offsets
// lacks: OpLoopMerge
// lacks: OpCapability ImageGatherExtended
// flags: -T cs_6_0 -E sample_offsets
// lacks: OpLoopMerge * Unroll
// has 3: OpImageSampleExplicitLod * Lod|ConstOffset
// flags: -T cs_6_0 -E vanishing_loop
// lacks: OpLoopMerge
// flags: -T cs_6_0 -E gather_offsets -O0
// lacks: OpCapability ImageGatherExtended
// flags: -T cs_6_0 -E dead_branch -fspv-target-env=vulkan1.1
// lacks: %never_used
// lacks: OpCapability GroupNonUniformArithmetic
// flags: -T cs_6_0 -E no_iterations
// lacks: %never_used
// flags: -T cs_6_0 -E switched_index
// lacks: OpCapability SampledImageArrayDynamicIndexing
// flags: -T cs_6_0 -E offset_ruled_out
// lacks: OpImageSampleExplicitLod
// flags: -T cs_6_0 -E offset_ruled_out -O0
// lacks: OpImageSampleExplicitLod
RWStructuredBuffer<float> data;
RWStructuredBuffer<float> never_used;
Texture2D<float> images[4];
Texture2D<float> image;
SamplerState point_sampler;
groupshared float partial[64];

[numthreads(64, 1, 1)] void barrier(uint id : SV_GroupIndex) {
  float sum = data[id];
  [unroll] for (uint step = 1; step < 64; step *= 2) {
    partial[id] = sum;
    GroupMemoryBarrierWithGroupSync();
    sum += partial[(id + step) % 64];
    GroupMemoryBarrierWithGroupSync();
  }
  data[id] = sum;
}

[numthreads(64, 1, 1)] void nested(uint id : SV_GroupIndex) {
  [unroll] for (uint row = 0; row < 4; ++row) {
    for (uint column = 0; column < id; ++column) data[id] += data[64 * row + column];
  }
}

[numthreads(64, 1, 1)] void local_array(uint id : SV_GroupIndex) {
  float seen[3];
  [unroll] for (uint i = 0; i < 3; ++i) {
    seen[2 - i] = partial[id + i];
    GroupMemoryBarrierWithGroupSync();
  }
  data[id] = seen[0] * seen[1] - seen[2];
}

[numthreads(64, 1, 1)] void gather_offsets(uint id : SV_GroupIndex) {
  static const int2 offsets[] = {int2(1, 0), int2(0, 2)};
  [unroll] for (uint i = 0; i < 2; ++i) {
    data[id] += image.Gather(point_sampler, 0.5, offsets[i]).x;
    GroupMemoryBarrierWithGroupSync();
  }
}

[numthreads(64, 1, 1)] void sample_offsets(uint id : SV_GroupIndex) {
  [unroll] for (int i = 0; i < 3; ++i) {
    for (uint j = 0; j < id; ++j) data[j] += image.SampleLevel(point_sampler, j, 0, int2(i, 1));
  }
}

[numthreads(64, 1, 1)] void vanishing_loop(uint id : SV_GroupIndex) {
  [unroll] for (uint i = 0; i < 3; ++i) {
    do {
      data[id + i] = i;
    } while (false);
  }
}

[numthreads(64, 1, 1)] void dead_branch(uint id : SV_GroupIndex) {
  [unroll] for (int i = 0; i < 2; ++i) {
    GroupMemoryBarrierWithGroupSync();
    if (i == 2 && id > 0) never_used[id] = WaveActiveSum(data[id]);
  }
}

[numthreads(64, 1, 1)] void no_iterations(uint id : SV_GroupIndex) {
  [unroll] for (int i = 0; i < 0; ++i) {
    never_used[id] = i;
    GroupMemoryBarrierWithGroupSync();
  }
}

[numthreads(64, 1, 1)] void switched_index(uint id : SV_GroupIndex) {
  [unroll] for (int i = 0; i < 2; ++i) {
    int slot = 1;
    switch (i) {
      case 0: slot = 3; break;
    }
    data[id] += images[slot].Load(0);
    GroupMemoryBarrierWithGroupSync();
  }
}

[numthreads(64, 1, 1)] void offset_ruled_out(uint id : SV_GroupIndex) {
  [unroll] for (int i = 0; i < 2; ++i) {
    if (i > 9) data[id] = image.SampleLevel(point_sampler, 0, 0, int2(id, id));
    GroupMemoryBarrierWithGroupSync();
  }
}
