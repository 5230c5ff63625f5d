// What the lights see of a material at one pixel.
#pragma once

#include "../core/config.hlsli"
#include "../core/math.hlsli"

static const float kSmoothest = 0.045;

struct Surface {
  float3 position;
  float3 toEye;
  float3 normal;
  float3 meshNormal;
  float3 baseColour;
  float3 emission;
  float opacity;
  float roughness;
  float metalness;
  float reflectance;
  float occlusion;
#if SHADING_MODEL == SHADING_CLEAR_COAT
  float coat;
  float coatRoughness;
#elif SHADING_MODEL == SHADING_CLOTH
  float3 sheenColour;
#elif SHADING_MODEL == SHADING_ANISOTROPIC
  float3 tangent;
  float anisotropy;
#endif

  float alpha() { return square(max(roughness, kSmoothest)); }
  float facing() { return max(dot(normal, toEye), 1e-4); }
  float3 diffuseColour() { return baseColour * (1.0 - metalness); }
  float3 specularColour() { return lerp(0.16 * square(reflectance), baseColour, metalness); }
};
