// flags: -D CELLS=cells
// flags: -D CELLS=shared_cells -D SHARED
// flags: -D CELLS=texels -D SHARED
// texture texels: r32i 10
// data cells: int 12*10
// expect originals: int 12*8
// data unsigned_cells: uint 12 12
RWStructuredBuffer<int> cells, originals;
RWStructuredBuffer<uint> unsigned_cells;
RWTexture1D<int> texels;
groupshared int shared_cells[10];

[numthreads(1, 1, 1)]
void main() {
#ifdef SHARED
  for (int i = 0; i < 10; ++i) CELLS[i] = cells[i];
  AllMemoryBarrier();
#endif
  // expect cells: int -5
  InterlockedMin(CELLS[0], -5, originals[0]);
  // expect cells: int 12
  InterlockedMax(CELLS[1], -5, originals[1]);
  // expect cells: int 8
  InterlockedAnd(CELLS[2], 10, originals[2]);
  // expect cells: int 14
  InterlockedOr(CELLS[3], 10, originals[3]);
  // expect cells: int 6
  InterlockedXor(CELLS[4], 10, originals[4]);
  // expect cells: int -7
  InterlockedExchange(CELLS[5], -7, originals[5]);
  // expect cells: int 3
  InterlockedCompareExchange(CELLS[6], 12, 3, originals[6]);
  // expect cells: int 12
  InterlockedCompareExchange(CELLS[7], 11, 3, originals[7]);
  // expect cells: int 3
  InterlockedCompareStore(CELLS[8], 12, 3);
  // expect cells: int 12
  InterlockedCompareStore(CELLS[9], 11, 3);
#ifdef SHARED
  AllMemoryBarrier();
  for (int i = 0; i < 10; ++i) cells[i] = CELLS[i];
#endif
  // expect unsigned_cells: uint 12 0xFFFFFFFB
  InterlockedMin(unsigned_cells[0], 0xFFFFFFFB);
  InterlockedMax(unsigned_cells[1], 0xFFFFFFFB);
}
