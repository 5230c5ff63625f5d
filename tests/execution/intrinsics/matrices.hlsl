// data input: int 1 2 3 4 5 6
// expect output: int 9 12 15  14 32  14 32 32 77  4  -3  1 0  8 10
StructuredBuffer<int> input;
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
  int2x3 m = {input[0], input[1], input[2], input[3], input[4], input[5]};
  int3 row = mul(int2(1, 2), m);
  float2 column = mul((float2x3)m, float3(1, 2, 3));
  int2x2 square = mul(m, transpose(m));
  int2x2 outer = mul(int2x1(m._11, m._12), int1x2(m._21, m._22));
  int results[] = {row, column, square, transpose(m)._12, determinant((float2x2)m), any(m > 5), all(m > 1), outer[1]};
  for (int i = 0; i < 15; ++i) output[i] = results[i];
}
