// Each call is made with references just below and just above the depth that it should find.
// stage: -T vs_6_8 -E vertex
// stage: -T ps_6_8
// texture target: rgba32f 2 2
// texture plane: d32 2 2 mips 2
// data plane: 0.1 0.2 0.3 0.4  0.5
// texture cube: d32 2 2 mips 2
// data cube: 0.1*4 0.2*4 0.3*4 0.4*4 0.5*4 0.6*4  0.15 0.25 0.35 0.45 0.55 0.65
// sampler shadow: less
#include "pixel_quad.hlsli"
Texture2D<float> plane;
TextureCube<float> cube;
SamplerComparisonState shadow;

#define FINDS(depth, call) for (float reference = depth - 0.01; reference < depth + 0.02; reference += 0.02) put(call)

void test(float2 pixel) {
  // expect output: 1 0  1 0  1 0  1 0  1 0  1 0
  const float2 uv = (pixel + float2(1.5, 0.5)) / 2;
  FINDS(0.2, plane.SampleCmp(shadow, uv, reference));
  FINDS(0.3, plane.SampleCmp(shadow, uv, reference, int2(-1, 1)));
  FINDS(0.5, plane.SampleCmpLevel(shadow, uv, reference, 1));
  FINDS(0.2, plane.SampleCmpLevelZero(shadow, uv + 4 * pixel, reference));
  FINDS(0.5, plane.SampleCmpBias(shadow, uv, reference, 1));
  FINDS(0.5, plane.SampleCmpGrad(shadow, uv, reference, float2(1, 0), float2(0, 1)));

  // expect output: 1 0  1 0  1 0  1 0  1 0
  const float3 down = float3(pixel.x / 2, -1, pixel.y / 2);
  FINDS(0.4, cube.SampleCmp(shadow, down, reference));
  FINDS(0.45, cube.SampleCmpLevel(shadow, down, reference, 1));
  FINDS(0.4, cube.SampleCmpLevelZero(shadow, down, reference));
  FINDS(0.45, cube.SampleCmpBias(shadow, down, reference, 4));
  FINDS(0.45, cube.SampleCmpGrad(shadow, down, reference, float3(4, 0, 0), float3(0, 0, 4)));
}
