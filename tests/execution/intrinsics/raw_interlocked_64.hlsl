// flags: -T cs_6_6 -fspv-target-env=vulkan1.2
// data cells: uint64 0x5FFFFFFFC*12
// expect originals: uint64 0x5FFFFFFFC*9
// expect signed_originals: uint64 0x5FFFFFFFC*2
RWByteAddressBuffer cells;
RWStructuredBuffer<uint64_t> originals;
RWStructuredBuffer<int64_t> signed_originals;

[numthreads(1, 1, 1)]
void main() {
  // expect cells: uint64 0x700000001
  cells.InterlockedAdd64(0, 0x100000005ull, originals[0]);
  // expect cells: uint64 0xFFFFFFFFFFFFFFFB
  cells.InterlockedMin64(8, -5ll, signed_originals[0]);
  // expect cells: uint64 0x5FFFFFFFC
  cells.InterlockedMin64(16, 0x8000000000000000ull, originals[1]);
  // expect cells: uint64 0x5FFFFFFFC
  cells.InterlockedMax64(24, -5ll, signed_originals[1]);
  // expect cells: uint64 0x8000000000000000
  cells.InterlockedMax64(32, 0x8000000000000000ull, originals[2]);
  // expect cells: uint64 0x400000004
  cells.InterlockedAnd64(40, 0x600000006ull, originals[3]);
  // expect cells: uint64 0x7FFFFFFFE
  cells.InterlockedOr64(48, 0x600000006ull, originals[4]);
  // expect cells: uint64 0x3FFFFFFFA
  cells.InterlockedXor64(56, 0x600000006ull, originals[5]);
  // expect cells: uint64 0x600000006
  cells.InterlockedExchange64(64, 0x600000006ull, originals[6]);
  // expect cells: uint64 3
  cells.InterlockedCompareExchange64(72, 0x5FFFFFFFCull, 3, originals[7]);
  // expect cells: uint64 0x5FFFFFFFC
  cells.InterlockedCompareExchange64(80, 0xFFFFFFFCull, 3, originals[8]);
  // expect cells: uint64 3
  cells.InterlockedCompareStore64(88, 0x5FFFFFFFCull, 3);
}
