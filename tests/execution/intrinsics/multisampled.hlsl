// flags: -T cs_6_7
// texture layers: r32f 3 2 5 samples 4
// data layers: 7
// texture written: r32f 2 1 samples 4
// data written: 1
#include "output.hlsli"
Texture2DMSArray<float> layers;
RWTexture2DMS<float> written;

[numthreads(1, 1, 1)]
void main() {
  uint4 size;
  layers.GetDimensions(size.x, size.y, size.z, size.w);
  // expect output: 3 2 5 4
  put(size);
  // expect output: 7
  put(layers.Load(int3(2, 1, 4), 3));
  // Direct3D's standard pattern, and zero past its end.
  // expect output: -2 -6 6 -2
  put(float4(layers.GetSamplePosition(0), layers.GetSamplePosition(1)) * 16);
  // expect output: 2 6 0 0
  put(float4(layers.GetSamplePosition(3), layers.GetSamplePosition(4)) * 16);
  written.sample[2][uint2(1, 0)] = 9;
  DeviceMemoryBarrier();
  // expect output: 9 1 1
  put(float3(written.Load(int2(1, 0), 2), written.Load(int2(1, 0), 3), written.Load(int2(0, 0), 2)));
}
