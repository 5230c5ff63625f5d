// Stores the surface, to be lit later.
#pragma once

#include "../material/evaluate.hlsli"

struct GBuffer {
  float4 colourAndOcclusion : SV_Target0;
  float4 normalAndRoughness : SV_Target1;
  float4 properties : SV_Target2;  // metalness, reflectance, and two that depend on the shading model
  float3 emission : SV_Target3;
};

GBuffer main(Varyings input, bool isFront : SV_IsFrontFace) {
  Surface surface = evaluateMaterial(input, isFront);
  GBuffer output;
  output.colourAndOcclusion = float4(surface.baseColour, surface.occlusion);
  output.normalAndRoughness.xy = 0.5 * packing::toOctahedron(surface.normal) + 0.5;
  output.normalAndRoughness.zw = float2(surface.roughness, SHADING_MODEL / 3.0);
  output.properties = float4(surface.metalness, surface.reflectance, 0.0, 0.0);
#if SHADING_MODEL == SHADING_CLEAR_COAT
  output.properties.zw = float2(surface.coat, surface.coatRoughness);
#elif SHADING_MODEL == SHADING_CLOTH
  output.properties.yzw = surface.sheenColour;
#elif SHADING_MODEL == SHADING_ANISOTROPIC
  float3 grain = mul(basisAround(surface.normal), surface.tangent);
  output.properties.zw = 0.5 * float2(atan2(grain.y, grain.x) * kInversePi, surface.anisotropy) + 0.5;
#endif
  output.emission = surface.emission * exposure;
  return output;
}
