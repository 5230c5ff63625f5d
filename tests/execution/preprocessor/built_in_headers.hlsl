// data input: 1 2 3 4
// expect output: 1 2  3 4  2 4
#include <enable_if.h>
#include <vector_utils>

StructuredBuffer<float4> input;
RWStructuredBuffer<float2> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = hlsl::slice<2>(input[0]);
  output[1] = hlsl::slice<2, 2>(input[0]);
  const hlsl::enable_if<true, float3>::type tail = hlsl::slice<1, 3>(input[0]);
  output[2] = tail.xz;
}
