// flags: -T cs_6_0 -E divergent -WX
// flags: -T cs_6_0 -E early_return
// flags: -T cs_6_0 -E early_return -O0
// flags: -T cs_6_0 -E uniform_flow -fspv-target-env=vulkan1.1
// flags: -T cs_6_0 -E uniform_flow -fspv-target-env=vulkan1.1 -O0
cbuffer Pass { uint count; };
RWStructuredBuffer<uint> values;
groupshared uint flag;
#define SYNC GroupMemoryBarrierWithGroupSync

[numthreads(64, 1, 1)]
void divergent(uint thread : SV_GroupIndex) {
  if (thread / 32 == 0) GroupMemoryBarrierWithGroupSync();
  if (values[thread] > 0) GroupMemoryBarrierWithGroupSync();
  if (thread != 5) GroupMemoryBarrierWithGroupSync();
  for (uint i = 0; i < count; ++i) {
    GroupMemoryBarrierWithGroupSync();
    if (values[i] == thread) break;
  }
}

[numthreads(64, 1, 1)]
void early_return(uint3 id : SV_DispatchThreadID) {
  if (id.x >= 1000) return;
  GroupMemoryBarrierWithGroupSync();
  values[id.x] = 0;
}

struct Ids { uint3 thread : SV_GroupThreadID; uint3 group : SV_GroupID; uint3 id : SV_DispatchThreadID; };

[numthreads(64, 1, 1)]
void uniform_flow(Ids ids) {
  if (ids.group.x >= count || ids.id.x >= 1024) return;
  if (ids.thread.x < 64) SYNC();
  if (ids.id.y < count) SYNC();
  if (ids.id.x / 64 < count) SYNC();
  if (values[ids.id.x >> 6] > 0) SYNC();
  if (ids.thread.x == 0) flag = values[0];
  SYNC();
  if (flag) SYNC();
  for (uint i = ids.thread.x; i < 256; i += 64) SYNC();
  uint reused = ids.thread.x;
  reused = count;
  if (reused > 3) SYNC();
  for (uint k = 0; k < count; ++k) {
    SYNC();
    if (ids.thread.x > k) continue;
    values[k] = 1;
  }
  if (ids.thread.x < 3) GroupMemoryBarrier();
}
// ---- expected ----
// with -T cs_6_0 -E divergent -WX
// barriers.hlsl:13:25: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    13 |   if (thread / 32 == 0) GroupMemoryBarrierWithGroupSync();
//       |                         ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:13:3: note: this condition differs between threads
//    13 |   if (thread / 32 == 0) GroupMemoryBarrierWithGroupSync();
//       |   ^~
// barriers.hlsl:14:27: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    14 |   if (values[thread] > 0) GroupMemoryBarrierWithGroupSync();
//       |                           ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:14:3: note: this condition differs between threads
//    14 |   if (values[thread] > 0) GroupMemoryBarrierWithGroupSync();
//       |   ^~
// barriers.hlsl:15:20: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    15 |   if (thread != 5) GroupMemoryBarrierWithGroupSync();
//       |                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:15:3: note: this condition differs between threads
//    15 |   if (thread != 5) GroupMemoryBarrierWithGroupSync();
//       |   ^~
// barriers.hlsl:17:5: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    17 |     GroupMemoryBarrierWithGroupSync();
//       |     ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:18:5: note: this condition differs between threads
//    18 |     if (values[i] == thread) break;
//       |     ^~
// compiles
// with -T cs_6_0 -E early_return
// barriers.hlsl:25:3: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    25 |   GroupMemoryBarrierWithGroupSync();
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:24:3: note: this condition differs between threads
//    24 |   if (id.x >= 1000) return;
//       |   ^~
// compiles
// with -T cs_6_0 -E early_return -O0
// barriers.hlsl:25:3: warning: only some threads of the group reach this barrier, which is undefined and may hang [-Wdivergent-barrier]
//    25 |   GroupMemoryBarrierWithGroupSync();
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// barriers.hlsl:24:3: note: this condition differs between threads
//    24 |   if (id.x >= 1000) return;
//       |   ^~
// compiles
// with -T cs_6_0 -E uniform_flow -fspv-target-env=vulkan1.1
// compiles
// with -T cs_6_0 -E uniform_flow -fspv-target-env=vulkan1.1 -O0
// compiles
