// data input: int 1
// expect output: float 4 3 2 1  1 9 3 8  10 2 3 40  1 7  6 5  3 3
StructuredBuffer<int> input;
RWStructuredBuffer<float4> output;

[numthreads(1, 1, 1)]
void main() {
  float4 v;
  v.wzyx = float4(1, 2, 3, 4);
  output[0] = v;

  output[1] = float4(1, 2, 3, 4);
  output[1].wy = float2(8, 9);

  float2x2 m = {1, 2, 3, 4};
  m._m00_m11 *= 10;
  output[2] = float4(m);

  float4 picked = float4(1, 2, 6, 5);
  picked.xy[input[0]] = 7;
  output[3] = picked;

  float a = 1, b = 1;
  (a += b) = 2;
  ++a;
  output[4].xy = a.xx;
}
