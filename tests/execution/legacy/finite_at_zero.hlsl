// Direct3D 9 gives a finite number at zero, so a weight of zero cancels it.
// flags: -fvk-use-dx-layout
// stage: -T vs_2_0 -E vertex
// stage: -T ps_2_0 -E pixel
// data $Globals: 4 0 0 0  0.5 0 0 0  0 0 0 0
// expect target: 1 2 3 4
#include "direct3d9.hlsli"

float4 pixel() : COLOR {
  float3 normal = normalize(zero.xxx);
  return float4(normal, zero / zero) + zero * float4(rsqrt(zero), log10(zero), log(zero), rcp(zero) / four) + float4(1, 2, 3, 4);
}
