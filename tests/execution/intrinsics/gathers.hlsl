// A texel's channels are its index plus 0, 100, 200 and 300. A gather gives lower left, lower right, upper right and
// upper left. With four offsets, Vulkan takes the upper left texel of each.
// Debian 12's lavapipe, which lacks this extension, ignores the comparison where there are four offsets.
// needs: VK_KHR_maintenance5
// texture plane: rgba32f 3 3
// data plane: 0 100 200 300  1 101 201 301  2 102 202 302
// data plane: 3 103 203 303  4 104 204 304  5 105 205 305
// data plane: 6 106 206 306  7 107 207 307  8 108 208 308
// texture cube: rgba32f 2 2
// data cube: 0*64  16 116 216 316  17 117 217 317  18 118 218 318  19 119 219 319
// texture depths: d32 3 3
// data depths: 0 0.1 0.2  0.3 0.4 0.5  0.6 0.7 0.8
// texture depth_cube: d32 2 2
// data depth_cube: 0*16  0.1 0.2 0.3 0.4
// sampler shadow: less
#include "output.hlsli"
Texture2D<float4> plane;
TextureCube<float4> cube;
Texture2D<float> depths;
TextureCube<float> depth_cube;
SamplerState nearest;
SamplerComparisonState shadow;

[numthreads(1, 1, 1)]
void main() {
  const float2 corner = 1.0 / 3;
  const float3 forward = {0, 0, 1};
  const int2 a = {2, 2}, b = {1, 1}, c = {2, 1}, d = {0, 1};
  // expect output: 4 5 2 1
  put(plane.Gather(nearest, corner, int2(1, 0)));
  // expect output: 8 4 5 3
  put(plane.Gather(nearest, corner, a, b, c, d));
  // expect output: 18 19 17 16
  put(cube.Gather(nearest, forward));
  // expect output: 4 5 2 1
  put(plane.GatherRed(nearest, corner, int2(1, 0)));
  // expect output: 8 4 5 3
  put(plane.GatherRed(nearest, corner, a, b, c, d));
  // expect output: 18 19 17 16
  put(cube.GatherRed(nearest, forward));
  // expect output: 104 105 102 101
  put(plane.GatherGreen(nearest, corner, int2(1, 0)));
  // expect output: 108 104 105 103
  put(plane.GatherGreen(nearest, corner, a, b, c, d));
  // expect output: 118 119 117 116
  put(cube.GatherGreen(nearest, forward));
  // expect output: 204 205 202 201
  put(plane.GatherBlue(nearest, corner, int2(1, 0)));
  // expect output: 208 204 205 203
  put(plane.GatherBlue(nearest, corner, a, b, c, d));
  // expect output: 218 219 217 216
  put(cube.GatherBlue(nearest, forward));
  // expect output: 304 305 302 301
  put(plane.GatherAlpha(nearest, corner, int2(1, 0)));
  // expect output: 308 304 305 303
  put(plane.GatherAlpha(nearest, corner, a, b, c, d));
  // expect output: 318 319 317 316
  put(cube.GatherAlpha(nearest, forward));
  // expect output: 0 1 0 0
  put(depths.GatherCmp(shadow, corner, 0.45, int2(1, 0)));
  // expect output: 1 0 1 0
  put(depths.GatherCmp(shadow, corner, 0.45, a, b, c, d));
  // expect output: 1 1 1 0
  put(depth_cube.GatherCmp(shadow, forward, 0.15));
  // expect output: 0 1 0 0
  put(depths.GatherCmpRed(shadow, corner, 0.45, int2(1, 0)));
  // expect output: 1 0 1 0
  put(depths.GatherCmpRed(shadow, corner, 0.45, a, b, c, d));
  // expect output: 1 1 1 0
  put(depth_cube.GatherCmpRed(shadow, forward, 0.15));
}
