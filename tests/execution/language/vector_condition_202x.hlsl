// As in DXC, HLSL 202x lets a vector's first lane choose between two scalars.
// flags: -HV 202x -Wno-conversion
// data input: int 0 1 0 0
// expect output: int 2 1
StructuredBuffer<int3> input;
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = input[0] != 0 ? 1 : 2;
  output[1] = input[0].yz != 0 ? 1 : 2;
}
