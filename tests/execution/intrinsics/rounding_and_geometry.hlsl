// Each runs on values from a buffer, and again on constants, which the compiler folds.
// flags:
// flags: -D FOLDED
// data input: 2.5 -2.5 -1.75 3.5  0.6 -0.8 0 0  0 1 0 0  uint 0x7F800000 0xFF800000 0x7FC00000 0x7F7FFFFF
#include "output.hlsli"
StructuredBuffer<float4> input;

[numthreads(1, 1, 1)]
void main() {
#ifdef FOLDED
  const float4 halves = {2.5, -2.5, -1.75, 3.5};
  const float3 incident = {0.6, -0.8, 0}, up = {0, 1, 0};
  const float4 special = asfloat(uint4(0x7F800000, 0xFF800000, 0x7FC00000, 0x7F7FFFFF));
#else
  const float4 halves = input[0], special = input[3];
  const float3 incident = input[1].xyz, up = input[2].xyz;
#endif
  // expect output: 2 -3 -2 3
  put(floor(halves));
  // expect output: 3 -2 -1 4
  put(ceil(halves));
  // expect output: 2 -2 -2 4
  put(round(halves));
  // expect output: 2 -2 -1 3
  put(trunc(halves));
  // expect output: 0.5 0.5 0.25 0.5
  put(frac(halves));
  // expect output: 1 -2.5 -1.75 1
  put(min(halves, 1));
  // expect output: 1 -2
  put(min(int2(halves.xy), 1));
  // expect output: 7
  put(min(asuint(halves.y), 7u));
  // expect output: 1 0 0 1
  put(step(2.5, halves));
  // expect output: 0.972 0 0.00725 1
  put(smoothstep(-2, 3, halves));
  // expect output: 5.273756
  put(length(halves));
  // expect output: 2.5
  put(length(halves.y));
  // expect output: 7.352721
  put(distance(halves.xy, halves.zw));
  // expect output: 0.6 0.8 0
  put(reflect(incident, up));
  // expect output: 0.3 -0.9539392 0
  put(refract(incident, up, 0.5));
  // The ray is reflected totally.
  // expect output: 0 0 0
  put(refract(incident, up, 2));
  // expect output: 2.5 -2.5 -1.75
  put(faceforward(halves.xyz, incident, up));
  // expect output: -2.5 2.5 1.75
  put(faceforward(halves.xyz, -incident, up));
  // expect output: 1 4.375 -1.75 2.5
  put(dst(halves, halves.wzyx));
  // expect output: 63 255 153 127
  put(D3DCOLORtoUBYTE4(float4(incident.x, up.y, 0.25, 0.5)));
  // expect output: 0 0 1 0
  put(isnan(special));
  // expect output: 1 1 0 0
  put(isinf(special));
  // expect output: 1 0 0 0
  put(and(halves > 0, abs(halves) == 2.5));
  // expect output: 1 1 0 1
  put(or(halves > 0, abs(halves) == 2.5));
  // expect output: -3.375 -6.75
  put(fma(double2(halves.xy), double2(halves.zw), double2(1, 2)));
}
