// A group is several waves, and each invocation reads what another wave wrote.
// flags: "-DBARRIER=DeviceMemoryBarrierWithGroupSync()" -D CELLS=cells
// flags: "-DBARRIER=AllMemoryBarrierWithGroupSync()" -D CELLS=shared_cells
// flags: -T cs_6_8 "-DBARRIER=Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC)" -D CELLS=shared_cells
// expect sums: uint 63*64
globallycoherent RWStructuredBuffer<uint> cells;
RWStructuredBuffer<uint> sums;
groupshared uint shared_cells[64];

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  CELLS[i] = i;
  BARRIER;
  sums[i] = i + CELLS[63 - i];
}
