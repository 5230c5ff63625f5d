// Only a float whose bits match is replaced, in groupshared memory and in a structured buffer.
// flags: -T cs_6_6
// data cells: 1 2 3 4  5 6 7 8
// expect cells: 1 2 3 4  5 6 70 8
// expect output: 8 2.5 2.5 0 7 3
struct Cell {
  float weight;
  float3 depths;
};
RWStructuredBuffer<Cell> cells;
RWStructuredBuffer<float> output;
groupshared Cell nearest[2];

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  const Cell first = {1.5, 2.5, 0, 3};
  nearest[zero] = first;
  InterlockedCompareStoreFloatBitwise(nearest[0].weight, 1.5, 8);
  InterlockedCompareExchangeFloatBitwise(nearest[0].depths.x, 1.5, 9, output[2]);
  InterlockedCompareStoreFloatBitwise(nearest[0].depths.y, -0.0, 9);
  InterlockedCompareExchangeFloatBitwise(cells[zero + 1].depths.y, 7, 70, output[4]);
  InterlockedCompareStoreFloatBitwise(cells[0].weight, 2, 9);
  const Cell result = nearest[zero];
  output[0] = result.weight;
  output[1] = result.depths.x;
  output[3] = result.depths.y;
  InterlockedExchange(nearest[0].depths.z, 1.0, output[5]);
}
