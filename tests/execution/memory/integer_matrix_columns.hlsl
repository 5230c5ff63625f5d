// A column-major matrix of integers or bools in a cbuffer is stored by columns, as one of floats is.
// flags:
// flags: -fspv-target-env=vulkan1.2 -fvk-use-dx-layout
// data Input: int 1 4 0 0  2 5 0 0  3 6 0 0  0 0 0 0  7 0 0 0
// expect output: int 6 15 456 3 1 0
cbuffer Input {
  int2x3 numbers;
  bool2x2 flags;
};
RWStructuredBuffer<int> output;

[noinline] int2 row_sums(int2x3 whole) { return mul(whole, int3(1, 1, 1)); }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  int2 sums = row_sums(numbers);
  output[0] = sums.x;
  output[1] = sums.y;
  output[2] = dot(numbers[id + 1], int3(100, 10, 1));
  output[3] = numbers[id][id + 2];
  output[4] = flags[id][1];
  output[5] = flags[1][id];
}
