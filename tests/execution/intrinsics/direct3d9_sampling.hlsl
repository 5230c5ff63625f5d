// A texel is its index, or in the cube its face, plus 100 for each level.
// stage: -T vs_6_0 -E vertex -Gec -HV 2016
// stage: -T ps_6_0 -Gec -HV 2016
// texture target: rgba32f 2 2
// texture row: r32f 4 1 mips 2
// data row: 0 1 2 3  100 101
// texture plane: r32f 4 4 mips 2
// data plane: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15  100 101 102 103
// texture volume: r32f 2 2 2 mips 2
// data volume: 0 1 2 3 4 5 6 7  100
// texture cube: r32f 2 2 mips 2
// data cube: 0*4 1*4 2*4 3*4 4*4 5*4  100 101 102 103 104 105
#include "pixel_quad.hlsli"
sampler1D row;
sampler2D plane;
sampler3D volume;
samplerCUBE cube;

void test(float2 pixel) {
  const float2 uv = (pixel + float2(2.5, 1.5)) / 4;
  const float3 uvw = float3(pixel + float2(1.5, 0.5), 1.5) / 2;
  const float3 down = float3(pixel.x / 2, -1, pixel.y / 2);
  // expect output: 2
  put(tex1D(row, uv.x).r);
  // expect output: 101
  put(tex1D(row, uv.x, 0.5, 0).r);
  // expect output: 101
  put(tex1Dgrad(row, uv.x, 0.5, 0).r);
  // expect output: 101
  put(tex1Dlod(row, float4(uv.x, 0, 0, 1)).r);
  // expect output: 101
  put(tex1Dbias(row, float4(uv.x, 0, 0, 1)).r);
  // expect output: 2
  put(tex1Dproj(row, float4(-3 * uv.x, 0, 0, -3)).r);

  // expect output: 6
  put(tex2D(plane, uv).r);
  // expect output: 101
  put(tex2D(plane, uv, float2(0.5, 0), float2(0, 0.5)).r);
  // expect output: 101
  put(tex2Dgrad(plane, uv, float2(0.5, 0), float2(0, 0.5)).r);
  // expect output: 101
  put(tex2Dlod(plane, float4(uv, 0, 1)).r);
  // expect output: 101
  put(tex2Dbias(plane, float4(uv, 0, 1)).r);
  // expect output: 6
  put(tex2Dproj(plane, float4(-3 * uv, 0, -3)).r);

  // expect output: 5
  put(tex3D(volume, uvw).r);
  // expect output: 100
  put(tex3D(volume, uvw, float3(1, 0, 0), float3(0, 1, 0)).r);
  // expect output: 100
  put(tex3Dgrad(volume, uvw, float3(1, 0, 0), float3(0, 1, 0)).r);
  // expect output: 100
  put(tex3Dlod(volume, float4(uvw, 1)).r);
  // expect output: 100
  put(tex3Dbias(volume, float4(uvw, 1)).r);
  // expect output: 5
  put(tex3Dproj(volume, float4(-3 * uvw, -3)).r);

  // expect output: 3
  put(texCUBE(cube, down).r);
  // expect output: 103
  put(texCUBE(cube, down, float3(4, 0, 0), float3(0, 0, 4)).r);
  // expect output: 103
  put(texCUBEgrad(cube, down, float3(4, 0, 0), float3(0, 0, 4)).r);
  // expect output: 103
  put(texCUBElod(cube, float4(down, 1)).r);
  // expect output: 103
  put(texCUBEbias(cube, float4(down, 4)).r);
  // expect output: 3
  put(texCUBEproj(cube, float4(-3 * down, -3)).r);
}
