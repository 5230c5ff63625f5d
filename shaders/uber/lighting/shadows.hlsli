// Cascades for the sun, and one atlas for the other lights.
#pragma once

#include "../core/config.hlsli"
#include "../core/random.hlsli"
#include "../core/sampling.hlsli"
#include "../scene/view.hlsli"

struct ShadowView {
  float4x4 worldToMap;
  float2 texelSize;
  float normalOffset;
  float lightSize;
};

CONSTANTS(ShadowConstants, 0, SET_PASS) {
  ShadowView cascades[MAX_CASCADES];
  float4 cascadeEnds;
  float shadowFadeDistance;
  float cascadeBlend;
};

RESOURCE(Texture2DArray<float>, cascadeMaps, 1, SET_PASS);
RESOURCE(Texture2DArray<float>, shadowAtlas, 2, SET_PASS);
RESOURCE(StructuredBuffer<ShadowView>, shadowViews, 3, SET_PASS);

#if SOFT_SHADOWS

static const uint kOccluderSamples = 8;
static const uint kPenumbraSamples = 16;

float filterShadow(Texture2DArray<float> map, float layer, float3 at, ShadowView view, float noise) {
  float2 occluders = 0.0;  // the sum of their depths, and their number
  for (uint i = 0; i < kOccluderSamples; ++i) {
    float2 uv = at.xy + spiralPoint(i, kOccluderSamples, kTwoPi * noise) * view.lightSize;
    float4 depths = map.GatherRed(pointClamp, float3(uv, layer));
    float4 nearer = float4(depths > at.z);
    occluders += float2(dot(nearer, depths), dot(nearer, 1.0));
  }
  if (occluders.y == 0.0) return 1.0;

  float2 radius = max(view.lightSize * saturate(8.0 * (occluders.x / occluders.y - at.z)), view.texelSize);
  float lit = 0.0;
  for (uint j = 0; j < kPenumbraSamples; ++j) {
    float2 uv = at.xy + spiralPoint(j, kPenumbraSamples, kTwoPi * noise) * radius;
    lit += map.SampleCmpLevelZero(shadowComparison, float3(uv, layer), at.z);
  }
  return lit / kPenumbraSamples;
}

#else

float filterShadow(Texture2DArray<float> map, float layer, float3 at, ShadowView view, float noise) {
  float lit = 0.0;
  [unroll] for (int i = 0; i < 4; ++i) {
    float2 uv = at.xy + (float2(i & 1, i >> 1) - 0.5) * view.texelSize;
    lit += map.SampleCmpLevelZero(shadowComparison, float3(uv, layer), at.z);
  }
  return 0.25 * lit;
}

#endif  // SOFT_SHADOWS

float3 placeInMap(ShadowView view, float3 position, float3 normal) {
  return project(view.worldToMap, position + normal * view.normalOffset);
}

// The noise also blends the cascades, so that only one is read.
float sunShadow(float3 position, float3 normal, float noise) {
  float range = viewDistance(position);
  uint cascade = uint(dot(float4(range * (1.0 + cascadeBlend * noise) > cascadeEnds), 1.0));
  if (cascade >= MAX_CASCADES) return 1.0;
  ShadowView view = cascades[cascade];
  float lit = filterShadow(cascadeMaps, cascade, placeInMap(view, position, normal), view, noise);
  return lerp(1.0, lit, saturate((cascadeEnds.w - range) / shadowFadeDistance));
}

uint cubeFace(float3 direction) {
  float3 size = abs(direction);
  if (size.x >= size.y && size.x >= size.z) return direction.x > 0.0 ? 0 : 1;
  if (size.y >= size.z) return direction.y > 0.0 ? 2 : 3;
  return direction.z > 0.0 ? 4 : 5;
}

float localShadow(uint viewIndex, float3 position, float3 normal, float noise) {
  ShadowView view = shadowViews[viewIndex];
  return filterShadow(shadowAtlas, 0, placeInMap(view, position, normal), view, noise);
}

// Finds the small shadows that the maps miss, by marching through the depth buffer.
float contactShadow(Texture2D<float> depths, Ray ray, float reach, float noise) {
  const int steps = 8;
  for (int i = 0; i < steps; ++i) {
    float3 at = project(camera.worldToClip, ray.at(reach * (i + noise) / steps));
    float behind = distanceFromDepth(at.z) - distanceFromDepth(depths.SampleLevel(pointClamp, clipToUv(at.xy), 0));
    if (behind > 0.0 && behind < reach) return float(i) / steps;
  }
  return 1.0;
}
