// From a material and its textures to a surface.
#pragma once

#include "../passes/varyings.hlsli"
#include "decals.hlsli"
#include "material.hlsli"
#include "parallax.hlsli"
#include "surface.hlsli"

// The maps hold two channels.
float3 unpackNormal(float2 texel, float strength) {
  float2 slope = (2.0 * texel - 1.0) * strength;
  return float3(slope, sqrt(saturate(1.0 - lengthSquared(slope))));
}

float3 mappedNormal(Material material, float2 uv) {
  float3 normal = unpackNormal(sampleMap(material.normalMap, uv).xy, material.normalStrength);
  float3 detail = unpackNormal(sampleMap(material.detailNormalMap, uv * material.detailScale, 0.5).xy, 1.0);
  return float3(normal.xy + detail.xy, normal.z * detail.z);
}

// Where the normal changes within a pixel, a sharp highlight would flicker.
float filterRoughness(float roughness, float3 normal) {
  float variance = 0.25 * (lengthSquared(ddx(normal)) + lengthSquared(ddy(normal)));
  return sqrt(sqrt(saturate(square(square(roughness)) + min(2.0 * variance, 0.18))));
}

void applyWeather(inout Surface surface, float porosity) {
  float soaked = wetness * saturate(surface.meshNormal.y + 0.5);
  surface.baseColour *= 1.0 - 0.7 * soaked * porosity * (1.0 - surface.metalness);
  surface.roughness = lerp(surface.roughness, 0.1, soaked);
}

Surface evaluateMaterial(Varyings input, bool isFront) {
  Instance instance = instances[input.instance];
  Material material = materials[instance.material];
  Surface surface = (Surface)0;
  surface.position = input.position;
  surface.toEye = normalize(camera.position - input.position);
  surface.meshNormal = normalize(isFront ? input.normal : -input.normal);
  float3 tangent = normalize(input.tangent.xyz);
  float3x3 frame = float3x3(tangent, cross(surface.meshNormal, tangent) * input.tangent.w, surface.meshNormal);

  float2 uv = materialUv(material, input.uv);
  testCoverage(instance, material, uv, input.clipPosition.xy);
#if PARALLAX
  uv = parallaxUv(material, uv, mul(frame, surface.toEye));
#endif

  float4 colour = material.baseColour * sampleMap(material.baseColourMap, uv) * packing::fromRgba8(instance.tint);
  float3 properties = sampleMap(material.propertyMap, uv, 1.0).rgb;
  surface.baseColour = colour.rgb * input.colour;
  surface.opacity = colour.a;
  surface.occlusion = properties.r;
  surface.roughness = material.roughness * properties.g;
  surface.metalness = material.metalness * properties.b;
  surface.reflectance = material.reflectance;
  surface.emission = material.emission * sampleMap(material.emissionMap, uv, 1.0).rgb;
#if NORMAL_MAP
  surface.normal = normalize(mul(mappedNormal(material, uv), frame));
#else
  surface.normal = surface.meshNormal;
#endif

#if SHADING_MODEL == SHADING_CLEAR_COAT
  surface.coat = material.coat;
  surface.coatRoughness = max(material.coatRoughness, kSmoothest);
#elif SHADING_MODEL == SHADING_CLOTH
  surface.sheenColour = material.sheenColour;
#elif SHADING_MODEL == SHADING_ANISOTROPIC
  surface.tangent = normalize(tangent - surface.normal * dot(tangent, surface.normal));
  surface.anisotropy = material.anisotropy;
#endif

#if DECALS
  if (hasFlag(instance.flags, kInstanceTakesDecals)) applyDecals(surface, input.clipPosition.xy);
#endif
  applyWeather(surface, material.porosity);
  surface.roughness = filterRoughness(surface.roughness, surface.normal);
  ASSERT(!any(isnan(surface.normal)), surface.normal);
  return surface;
}
