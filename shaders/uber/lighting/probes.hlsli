// Light that has bounced: spherical harmonics for the diffuse part, and cube maps for reflections.
#pragma once

#include "../core/sampling.hlsli"
#include "../scene/clusters.hlsli"
#include "brdf.hlsli"

// The first two bands.
struct Harmonics {
  float4 channels[3];

  static float4 basis(float3 direction) { return float4(0.282095, 0.488603 * direction.yzx); }

  void add(float3 direction, float3 colour) {
    [unroll] for (int i = 0; i < 3; ++i) channels[i] += basis(direction) * colour[i];
  }

  float3 irradiance(float3 normal) {
    float4 lobe = basis(normal) * float4(1.0, (2.0 / 3.0).xxx);
    return max(float3(dot(channels[0], lobe), dot(channels[1], lobe), dot(channels[2], lobe)), 0.0);
  }
};

struct ReflectionProbe {
  float3 low;
  float blendDistance;
  float3 high;
  float brightness;
  float3 position;
  CubeHandle cube;
};

CONSTANTS(ProbeConstants, 6, SET_PASS) {
  Transform worldToVolume;
  uint3 irradianceVolumes;
  float roughestLevel;
  uint skyCube;
  uint reflectanceTable;
  uint occlusionTexture;
  float skyBrightness;
};

RESOURCE(StructuredBuffer<ReflectionProbe>, reflectionProbes, 7, SET_PASS);

Harmonics harmonicsAt(float3 position) {
  Transform toVolume = worldToVolume;
  Harmonics result;
  [unroll] for (int i = 0; i < 3; ++i) {
    result.channels[i] = allVolumes[irradianceVolumes[i]].SampleLevel(linearClamp, toVolume.ofPoint(position), 0);
  }
  return result;
}

// Each probe takes the room to be its box. The sky fills in what they leave.
float3 reflectionAlong(Ray ray, float roughness, Cluster cluster) {
  float level = roughestLevel * sqrt(roughness);
  float4 sum = 0.0;
  for (uint i = 0; i < cluster.probeCount && sum.a < 0.99; ++i) {
    ReflectionProbe probe = reflectionProbes[clusterItems[cluster.firstProbe() + i]];
    Box room = {probe.low, probe.high};
    float2 span;
    if (!room.contains(ray.origin) || !intersect(ray, room, span)) continue;
    float weight = saturate(smallest(room.halfSize() - abs(ray.origin - room.centre())) / probe.blendDistance);
    float3 colour = probe.cube.atLevel(linearClamp, ray.at(span.y) - probe.position, level).rgb * probe.brightness;
    sum += float4(colour, 1.0) * weight * (1.0 - sum.a);
  }
  return sum.rgb + (1.0 - sum.a) * skyBrightness * allCubes[skyCube].SampleLevel(linearClamp, ray.direction, level).rgb;
}

// Fills the table that `indirectLight` reads.
float2 integrateReflectance(float facing, float alpha) {
  const uint count = 256;
  float3 toEye = directionAt(facing, 0.0);
  float2 sum = 0.0;
  for (uint i = 0; i < count; ++i) {
    float3 toLight = reflect(-toEye, sampleMicrofacet(hammersley(i, count), alpha));
    Angles angles = Angles::between(float3(0, 0, 1), toEye, toLight);
    float weight = 4.0 * brdf::smithVisibility(alpha, angles) * angles.light * angles.difference / angles.facet;
    float edge = fifthPower(1.0 - angles.difference);
    sum += weight * float2(1.0 - edge, edge);
  }
  return sum / count;
}

Radiance indirectLight(Surface surface, Cluster cluster, float2 screenUv) {
  float occlusion = min(surface.occlusion, allTextures[occlusionTexture].SampleLevel(pointClamp, screenUv, 0).r);
  float2 tableUv = float2(surface.facing(), surface.roughness);
  float2 table = allTextures[reflectanceTable].SampleLevel(linearClamp, tableUv, 0).xy;
  float3 normal = surface.normal;
#if SHADING_MODEL == SHADING_ANISOTROPIC
  float3 grain = surface.anisotropy >= 0.0 ? cross(normal, surface.tangent) : surface.tangent;
  normal = normalize(lerp(normal, cross(cross(grain, surface.toEye), grain), abs(surface.anisotropy)));
#endif
  Ray ray = {surface.position, reflect(-surface.toEye, normal)};
  Radiance result;
  result.diffuse = surface.diffuseColour() * harmonicsAt(surface.position).irradiance(surface.normal) * occlusion;
  result.specular = reflectionAlong(ray, surface.roughness, cluster) * (surface.specularColour() * table.x + table.y);
  result.specular *= saturate(safePower(surface.facing() + occlusion, surface.alpha()) - 1.0 + occlusion);
#if SHADING_MODEL == SHADING_CLEAR_COAT
  float reflected = surface.coat * brdf::fresnel(0.04, 1.0, surface.facing());
  ray.direction = reflect(-surface.toEye, surface.meshNormal);
  result = result * (1.0 - reflected).xxx;
  result.specular += reflected * reflectionAlong(ray, surface.coatRoughness, cluster);
#endif
  return result;
}
