// Invocations that write different lanes of one vector or matrix leave each other's alone.
// data vectors: uint 0 0 0 0
// expect vectors: uint 12 0 11 10
// expect output: uint 22 21 20 0  30 0 0 31 32  3
RWStructuredBuffer<uint4> vectors;
RWStructuredBuffer<uint> output;
groupshared uint4 lanes;
groupshared uint3x3 cells;
groupshared uint2 counts;

[numthreads(3, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane == 0) {
    lanes = 0;
    cells = 0;
    counts = 0;
  }
  GroupMemoryBarrierWithGroupSync();
  vectors[0].wzx[lane] = 10 + lane;
  lanes.xyz.zyx[lane] += 20 + lane;
  cells._m00_m12_m21[lane] = 30 + lane;
  InterlockedAdd(counts.yx[lane / 4], 1);
  GroupMemoryBarrierWithGroupSync();
  if (lane != 0) return;
  for (uint i = 0; i < 4; ++i) output[i] = lanes[i];
  output[4] = cells[0][0];
  output[5] = cells[0][1];
  output[6] = cells[1][1];
  output[7] = cells[1][2];
  output[8] = cells[2][1];
  output[9] = counts.y;
}
