// A guard in an unrolled loop becomes a select.
// flags: -T cs_6_0 -E guards
// lacks: OpSwitch
// lacks: OpBranchConditional
// A struct is copied between buffers as it is stored.
// flags: -T cs_6_0 -E copy
// lacks: OpCompositeExtract
// A new struct is built in the buffer's type, and its index is not converted.
// flags: -T cs_6_0 -E build
// lacks: OpCompositeExtract
// lacks: OpBitcast
// lacks: OpSelect
// Only the words that are used are loaded, and an unused old value is not converted.
// flags: -T cs_6_0 -E raw
// has 1: OpLoad %uint
// has 1: OpBitcast
// Shared memory that nothing reads takes no space.
// flags: -T cs_6_0 -E unread
// has 1: OpVariable * Workgroup
// flags: -T cs_6_0 -E unread -O0
// has 2: OpVariable * Workgroup
struct Particle { float4 place; float2 history[2]; bool is_alive; };
RWStructuredBuffer<Particle> particles;
RWStructuredBuffer<float4> values;
RWByteAddressBuffer words;
groupshared float read[4];
groupshared float written[4];

[numthreads(1, 1, 1)]
void guards() {
  const float4 all = values[0];
  float sum = 0;
  [unroll] for (int i = 0; i < 4; ++i) {
    if (all[i] < 0) continue;
    sum += all[i];
  }
  values[1].x = sum;
}

[numthreads(1, 1, 1)]
void copy() { particles[0] = particles[1]; }

[numthreads(1, 1, 1)]
void build() {
  const Particle born = {values[0], values[1].xy, values[2].zw, true};
  particles[particles.IncrementCounter()] = born;
}

[numthreads(1, 1, 1)]
void raw() {
  values[0].x = words.Load<float4>(0).z;
  words.InterlockedMin(16, -1);
}

[numthreads(4, 1, 1)]
void unread(uint lane : SV_GroupIndex) {
  read[lane] = written[lane] = lane;
  GroupMemoryBarrierWithGroupSync();
  values[lane] = read[3 - lane];
}
