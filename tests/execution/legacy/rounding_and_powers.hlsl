// Halves round up, a small whole power is a product, and an arc cosine survives rounding past 1.
// flags: -fvk-use-dx-layout
// stage: -T vs_3_0 -E vertex
// stage: -T ps_3_0 -E pixel
// data $Globals: 4 0 0 0  0.5 0 0 0  0 0 0 0
// tolerance: 1e-3
// expect target: 1 -64 1 0
#include "direct3d9.hlsli"

float4 pixel() : COLOR {
  return float4(round(half_one), pow(-four, 3), pow(zero, zero), acos(1 + four * 1e-6));
}
