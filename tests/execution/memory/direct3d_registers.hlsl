// Each element of a column-major 1x3 has a register, and the next member fills what the last one leaves.
// flags: -fvk-use-dx-layout
// data Input: 1 0 0 0  2 0 0 0  3 4 0 0  uint 0 0 0 0  9 0 0 0
// expect output: 1 2 3 4 2 0 1
cbuffer Input {
  float1x3 spread;
  float next;
  bool1x2 flags;
};
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  float3 whole = spread[0];
  output[0] = whole.x;
  output[1] = whole.y;
  output[2] = whole.z;
  output[3] = next;
  output[4] = spread[0][id + 1];
  bool2 both = flags[0];
  output[5] = both.x;
  output[6] = both.y;
}
