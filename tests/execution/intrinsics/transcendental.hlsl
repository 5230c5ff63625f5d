// Each runs on values from a buffer, and again on constants, which the compiler folds.
// flags:
// flags: -D FOLDED
// tolerance: 1e-3
// data input: 0.25 -0.5 0.75  0.5 2 9
#include "output.hlsli"
StructuredBuffer<float> input;

[numthreads(1, 1, 1)]
void main() {
#ifdef FOLDED
  const float3 unit = {0.25, -0.5, 0.75}, positive = {0.5, 2, 9};
#else
  const float3 unit = {input[0], input[1], input[2]}, positive = {input[3], input[4], input[5]};
#endif
  // expect output: 0.247404 -0.4794255 0.6816388
  put(sin(unit));
  // expect output: 0.9689124 0.8775826 0.7316889
  put(cos(unit));
  // expect output: 0.2553419 -0.5463025 0.9315965
  put(tan(unit));
  // expect output: 0.2526803 -0.5235988 0.8480621
  put(asin(unit));
  // expect output: 1.318116 2.094395 0.7227342
  put(acos(unit));
  // expect output: 0.2449787 -0.4636476 0.6435011
  put(atan(unit));
  // expect output: 0.2526123 -0.5210953 0.8223167
  put(sinh(unit));
  // expect output: 1.031413 1.127626 1.294683
  put(cosh(unit));
  // expect output: 0.2449187 -0.4621172 0.635149
  put(tanh(unit));
  // expect output: 1.284025 0.6065307 2.117
  put(exp(unit));
  // expect output: 1.189207 0.7071068 1.681793
  put(exp2(unit));
  // expect output: 14.32394 -28.64789 42.97183
  put(degrees(unit));
  // expect output: 0.004363323 -0.008726646 0.01308997
  put(radians(unit));
  // expect output: 2.677945 -2.896614 3.058451
  put(atan2(unit, -positive));
  // expect output: -0.6931472 0.6931472 2.197225
  put(log(positive));
  // expect output: -1 1 3.169925
  put(log2(positive));
}
