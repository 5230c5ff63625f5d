// Direct3D 9's roots, logarithms and powers ignore the sign.
// flags: -fvk-use-dx-layout
// stage: -T vs_3_0 -E vertex
// stage: -T ps_3_0 -E pixel
// data $Globals: 4 0 0 0  0.5 0 0 0  0 0 0 0
// expect target: 2 0.5 2 2
#include "direct3d9.hlsli"

float4 pixel() : COLOR {
  return float4(sqrt(-four), rsqrt(-four), log2(-four), pow(-four, half_one));
}
