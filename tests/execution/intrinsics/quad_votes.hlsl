// In the first run, which may not use SPV_KHR_quad_control, the votes are made of swaps.
// flags: -T cs_6_7 -fspv-extension=SPV_KHR_16bit_storage
// flags: -T cs_6_7
// needs: VK_KHR_shader_quad_control
// data input: int 6 -3 7 14
RWStructuredBuffer<int> output;
StructuredBuffer<int> input;
static uint lane, next;
// Appends the value of each of the four lanes.
void put(int x) { output[4 * next++ + lane] = x; }

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  lane = index;
  const int x = input[index];
  // expect output: int 2*4
  put(QuadAll(x < 0) + 2 * QuadAll(x != 0));
  // expect output: int 1*4
  put(QuadAny(x < 0) + 2 * QuadAny(x == 0));
}
