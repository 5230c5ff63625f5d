// A texel of the plane is its index, plus 100 for each level. A texel of the cube is its face, plus 100 for each level.
// stage: -T vs_6_8 -E vertex
// stage: -T ps_6_8
// texture target: rgba32f 2 2
// texture plane: r32f 4 4 mips 3
// data plane: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15  100 101 102 103  200
// texture smooth: r32f 2 1
// data smooth: 10 20
// sampler smooth: linear
// texture row: r32f 2 1 3
// data row: 0 1  10 11  20 21
// texture volume: r32f 2 2 2
// data volume: 0 1 2 3 4 5 6 7
// texture cube: r32f 2 2 mips 2
// data cube: 0*4 1*4 2*4 3*4 4*4 5*4  100 101 102 103 104 105
// texture depth: d32 2 2 mips 2
// data depth: 0.1 0.2 0.3 0.4  0.5
// sampler depth: less
// texture samples: r32f 3 2 samples 4
// data samples: 7
// tolerance: 1e-3
#include "pixel_quad.hlsli"
vk::SampledTexture2D<float> plane;
vk::SampledTexture2D<float> smooth;
vk::SampledTexture1DArray<float> row;
vk::SampledTexture3D<float> volume;
vk::SampledTextureCUBE<float> cube;
vk::SampledTexture2D<float> depth;
vk::SampledTexture2DMS<float> samples;

float middle_of(vk::SampledTexture2D<float> image) { return image.SampleLevel(0.5, 0); }

void test(float2 pixel) {
  // One texel for each pixel, starting at texel (2, 1).
  const float2 uv = (pixel + float2(2.5, 1.5)) / 4;
  // expect output: 6 9 101 200 101
  put(plane.Sample(uv));
  put(plane.Sample(uv, int2(-1, 1)));
  put(plane.SampleBias(uv, 1));
  put(plane.SampleLevel(uv, 2));
  put(plane.SampleGrad(uv, float2(0.5, 0), float2(0, 0.5)));
  // expect output: 2 4
  put(plane.CalculateLevelOfDetail(16 * uv));
  put(plane.CalculateLevelOfDetailUnclamped(16 * uv));
  // expect output: 9 10 6 5  10 11 7 6
  put(plane.Gather(0.5));
  put(plane.GatherRed(0.5, int2(1, 0)));
  // expect output: 103 13 102
  put(plane.Load(int3(1, 1, 1)));
  put(plane[uint2(1, 3)]);
  put(plane.mips[1][uint2(0, 1)]);
  // expect output: 2 2 3 0
  uint3 size;
  plane.GetDimensions(1, size.x, size.y, size.z);
  put(float4(size, 0));

  // expect output: 21 5 3
  put(row.Sample(float2(0.75, 2)));
  put(volume.SampleLevel(float3(0.75, 0.25, 0.75), 0));
  put(cube.Sample(float3(pixel.x / 2, -1, pixel.y / 2)));
  // expect output: 7  3 2 4 0
  put(samples.Load(int2(2, 1), 3));
  samples.GetDimensions(size.x, size.y, size.z);
  put(float4(size, 0));

  // expect output: 1 0 1 0  1 1 0 0
  put(depth.SampleCmpLevelZero(float2(0.75, 0.25), 0.19));
  put(depth.SampleCmpLevelZero(float2(0.75, 0.25), 0.21));
  put(depth.SampleCmpLevel(0.5, 0.49, 1));
  put(depth.SampleCmpLevel(0.5, 0.51, 1));
  put(depth.GatherCmp(0.5, 0.25));

  // A texture that is chosen at run time brings its own sampler.
  // expect output: 15 10
  for (int i = 0; i < 2; ++i) {
    vk::SampledTexture2D<float> chosen = plane;
    if (i == pixel.x) chosen = smooth;
    put(middle_of(chosen));
  }
}
