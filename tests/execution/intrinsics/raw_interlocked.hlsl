// flags: -T cs_6_6
// data cells: int 12*12  float 1.5 1.5 1.5 0
// expect originals: uint 12*8
// expect signed_originals: int 12 12
// expect float_originals: 1.5 1.5
RWByteAddressBuffer cells;
RWStructuredBuffer<uint> originals;
RWStructuredBuffer<int> signed_originals;
RWStructuredBuffer<float> float_originals;

[numthreads(1, 1, 1)]
void main() {
  // expect cells: int 12
  cells.InterlockedMax(0, -5, signed_originals[0]);
  // expect cells: int -2147483648
  cells.InterlockedMax(4, 0x80000000u, originals[0]);
  // expect cells: int -5
  cells.InterlockedMin(8, -5, signed_originals[1]);
  // expect cells: int 12
  cells.InterlockedMin(12, 0x80000000u, originals[1]);
  // expect cells: int 8
  cells.InterlockedAnd(16, 10, originals[2]);
  // expect cells: int 14
  cells.InterlockedOr(20, 10, originals[3]);
  // expect cells: int 6
  cells.InterlockedXor(24, 10, originals[4]);
  // expect cells: int 7
  cells.InterlockedExchange(28, 7, originals[5]);
  // expect cells: int 3
  cells.InterlockedCompareExchange(32, 12, 3, originals[6]);
  // expect cells: int 12
  cells.InterlockedCompareExchange(36, 11, 3, originals[7]);
  // expect cells: int 3
  cells.InterlockedCompareStore(40, 12, 3);
  // expect cells: int 12
  cells.InterlockedCompareStore(44, 11, 3);
  // expect cells: float 2.5
  cells.InterlockedExchangeFloat(48, 2.5, float_originals[0]);
  // expect cells: float 3.5
  cells.InterlockedCompareExchangeFloatBitwise(52, 1.5, 3.5, float_originals[1]);
  // expect cells: float 4.5
  cells.InterlockedCompareStoreFloatBitwise(56, 1.5, 4.5);
  // The two zeros have different bits.
  // expect cells: float 0
  cells.InterlockedCompareStoreFloatBitwise(60, asfloat(0x80000000), 4.5);
}
