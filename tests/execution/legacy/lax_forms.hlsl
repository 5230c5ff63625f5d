// flags: -T cs_5_0 -Gec
// data $Globals: float 3 10
// expect output: float 1 2 7 4  1 2 3 0  6 10 0 0
float gain;
RWStructuredBuffer<float4> output;

[numthreads(1, 1, 1)]
void main(uniform float bias : register(c3)) {
  float4 v = float4(5, 6, 7, 4);
  (int2)v = float2(1.5, 2.5);
  output[0] = v;

  float single;
  float2 pair;
  float3(single, pair) = float3(1, 2, 3);
  output[1] = float4(single, pair, 0);

  gain *= 2;
  output[2] = float4(gain, bias, 0, 0);
}
