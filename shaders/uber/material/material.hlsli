// A material's parameters, and its opacity, which every pass may need.
#pragma once

#include "../core/bindless.hlsli"
#include "../core/config.hlsli"
#include "../core/random.hlsli"
#include "../scene/instances.hlsli"

struct Material {
  float4 baseColour;
  float4 uvTransform;  // scale and offset
  float3 emission;
  float alphaThreshold;
  float roughness;
  float metalness;
  float reflectance;
  float normalStrength;
  float3 sheenColour;
  float heightScale;
  float coat;
  float coatRoughness;
  float anisotropy;
  float porosity;
  TextureHandle baseColourMap;
  TextureHandle normalMap;
  TextureHandle propertyMap;  // occlusion, roughness and metalness
  TextureHandle emissionMap;
  TextureHandle heightMap;
  TextureHandle detailNormalMap;
  float detailScale;
  uint flags;
};

RESOURCE(StructuredBuffer<Material>, materials, 8, SET_FRAME);

float4 sampleMap(TextureHandle map, float2 uv) { return map.biased(anisotropicWrap, uv, 0.25 * (MIP_BIAS)); }

float4 sampleMap(TextureHandle map, float2 uv, float4 fallback) {
  [branch] if (!map.isSet()) return fallback;
  return sampleMap(map, uv);
}

float2 materialUv(Material material, float2 uv) { return uv * material.uvTransform.xy + material.uvTransform.zw; }

void testCoverage(Instance instance, Material material, float2 uv, float2 pixel) {
#if ALPHA_TEST
  clip(material.baseColour.a * sampleMap(material.baseColourMap, uv).a - material.alphaThreshold);
  if (instance.fade < orderedDither(uint2(pixel))) discard;
#endif
}
