// flags: -T cs_6_2 -HV 202x -enable-16bit-types
#include "../intrinsics/output.hlsli"

[numthreads(1, 1, 1)]
void main() {
  // expect output: 2 4 8
  put(uint3(sizeof(1.0f16), sizeof(1e3F32), sizeof(.5f64)));
  // Each is rounded to its own precision.
  // expect output: 2048 2049 0 1 0.125
  put(2049.0f16);
  put(2049.0f32);
  put(16777217.0f32 - 16777216.0f32);
  put(16777217.0f64 - 16777216.0f64);
  put(0x1p-3f32);
}
