// A texel of the plane is its index, plus 100 for each level. A texel of the cube is its face, plus 100 for each level.
// stage: -T vs_6_8 -E vertex
// stage: -T ps_6_8
// texture target: rgba32f 2 2
// texture plane: r32f 4 4 mips 3
// data plane: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15  100 101 102 103  200
// texture cube: r32f 2 2 mips 2
// data cube: 0*4 1*4 2*4 3*4 4*4 5*4  100 101 102 103 104 105
// tolerance: 1e-3
#include "pixel_quad.hlsli"
Texture2D<float> plane;
TextureCube<float> cube;
SamplerState nearest;

void test(float2 pixel) {
  // One texel for each pixel, starting at texel (2, 1).
  const float2 uv = (pixel + float2(2.5, 1.5)) / 4;
  // expect output: 9
  put(plane.Sample(nearest, uv, int2(-1, 1)));
  // expect output: 101
  put(plane.SampleBias(nearest, uv, 1));
  // expect output: 102
  put(plane.SampleBias(nearest, uv, 1, int2(-1, 1)));
  // expect output: 101
  put(plane.SampleGrad(nearest, uv, float2(0.5, 0), float2(0, 0.5)));
  // expect output: 7
  put(plane.SampleGrad(nearest, uv, float2(0.25, 0), float2(0, 0.25), int2(1, 0)));
  // expect output: 1
  put(plane.CalculateLevelOfDetail(nearest, 2 * uv));
  // expect output: 2
  put(plane.CalculateLevelOfDetail(nearest, 16 * uv));
  // expect output: 4
  put(plane.CalculateLevelOfDetailUnclamped(nearest, 16 * uv));
  const float3 down = float3(pixel.x / 2, -1, pixel.y / 2);
  // expect output: 3
  put(cube.Sample(nearest, down));
  // expect output: 103
  put(cube.SampleBias(nearest, down, 4));
  // expect output: 104
  put(cube.SampleLevel(nearest, float3(0, 0, 1), 1));
  // expect output: 101
  put(cube.SampleGrad(nearest, float3(-1, 0, 0), float3(0, 4, 0), float3(0, 0, 4)));
}
