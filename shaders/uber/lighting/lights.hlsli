// Light that comes straight from its source.
#pragma once

#include "../core/packing.hlsli"
#include "../scene/clusters.hlsli"
#include "brdf.hlsli"
#include "light_data.hlsli"
#include "shadows.hlsli"

// The inverse square, brought smoothly to zero at the range.
float falloff(float distanceSquared, float range) {
  return square(saturate(1.0 - square(distanceSquared / square(range)))) / max(distanceSquared, 1e-4);
}

Radiance shadeLight(Surface surface, Light light, float noise) {
  float3 source = light.position;
  if (light.kind == kTubeLight) {
    source = nearestOnSegment(surface.position, source - light.direction, source + light.direction);
  }
  float3 offset = source - surface.position;
  float3 toLight = normalize(offset);
  float strength = falloff(lengthSquared(offset), light.range);
  uint shadowView = light.firstShadowView;
  switch (light.kind) {
    case kSpotLight: {
      float2 cone = packing::fromHalves(light.cone);
      strength *= square(saturate(dot(-toLight, light.direction) * cone.x + cone.y));
      break;
    }
    default:
      shadowView += cubeFace(-offset);
      break;
  }
  if (light.profile.isSet()) {
    float angle = roughArcCosine(dot(-toLight, light.direction)) * kInversePi;
    strength *= light.profile.atLevel(linearClamp, float2(angle, 0.5), 0).r;
  }
  [branch] if (strength > 0.0 && light.firstShadowView != kNoResource) {
    strength *= localShadow(shadowView, surface.position, surface.meshNormal, noise);
  }
  Radiance result = reflectLight(surface, toLight) * (packing::fromSharedExponent(light.colour) * strength);
  result.specular *= light.specularScale;
  return result;
}

Radiance directLight(Surface surface, Cluster cluster, uint channels, float noise) {
  Radiance sum = reflectLight(surface, toSun) * (sunColour * sunShadow(surface.position, surface.meshNormal, noise));
  [loop] for (uint i = 0; i < cluster.lightCount; ++i) {
    Light light = lights[clusterItems[cluster.firstItem + i]];
    if (!hasFlag(light.channels, channels)) continue;
    sum = sum + shadeLight(surface, light, noise);
  }
  return sum;
}
