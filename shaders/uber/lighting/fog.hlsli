// Near the camera, fog comes from a volume that was lit earlier in the frame. Beyond it, the fog thins with height.
#pragma once

#include "../scene/view.hlsli"
#include "brdf.hlsli"
#include "light_data.hlsli"

CONSTANTS(FogConstants, 8, SET_PASS) {
  float3 fogColour;
  float fogDensity;
  float fogFalloff;
  float fogBaseHeight;
  float fogForwardness;
  float fogVolumeRange;
};

RESOURCE(Texture3D<float4>, fogVolume, 9, SET_PASS);

float opticalDepth(Ray ray, float range) {
  float rise = fogFalloff * ray.direction.y * range;
  float average = abs(rise) > 1e-3 ? (1.0 - exp(-rise)) / rise : 1.0;
  return fogDensity * exp(-fogFalloff * (ray.origin.y - fogBaseHeight)) * average * range;
}

float3 applyFog(float3 colour, float3 position, float2 screenUv) {
  float range = distance(position, camera.position);
  Ray ray = {camera.position, (position - camera.position) / range};
  if (range > fogVolumeRange) {
    ray.origin = ray.at(fogVolumeRange);
    float glare = brdf::henyeyGreenstein(dot(ray.direction, toSun), fogForwardness);
    float3 scattered = fogColour * (1.0 + sunColour * glare);
    colour = lerp(scattered, colour, exp(-opticalDepth(ray, range - fogVolumeRange)));
  }
  float4 nearby = fogVolume.SampleLevel(linearClamp, float3(screenUv, sqrt(saturate(range / fogVolumeRange))), 0);
  return colour * nearby.a + nearby.rgb;
}
