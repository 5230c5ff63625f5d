// The camera and the frame.
#pragma once

#include "../core/bindless.hlsli"
#include "../core/colour.hlsli"
#include "../core/geometry.hlsli"

struct Camera {
  float4x4 worldToView;
  float4x4 viewToWorld;
  float4x4 viewToClip;
  float4x4 clipToView;
  float4x4 worldToClip;
  float4x4 clipToWorld;
  float3 position;
  float nearDistance;
  float3 forward;
  float farDistance;
  float2 jitter;  // in clip space
  float2 tangentOfHalfAngle;
};

struct Wind {
  float3 direction;
  float strength;
  float gustFrequency;
  float gustScale;
  float turbulence;
  float padding;
};

CONSTANTS(ViewConstants, 0, SET_FRAME) {
  Camera camera;
  Camera previousCamera;
  Frustum viewFrustum;
  float2 viewportSize;
  float2 inverseViewportSize;
  float exposure;
  float previousExposure;
  float lodDistanceScale;
  uint viewFlags;
};

CONSTANTS(FrameConstants, 1, SET_FRAME) {
  Wind wind;
  Grading grading;
  float time;
  float previousTime;
  float frameSeconds;
  uint frameNumber;
  float wetness;
  float snowCover;
  uint toneCurve;
  float bloomStrength;
};

float distanceFromDepth(float depth) { return camera.nearDistance / max(depth, 1e-7); }
float viewDistance(float3 position) { return dot(position - camera.position, camera.forward); }
float2 pixelToUv(float2 pixel) { return pixel * inverseViewportSize; }
float3 worldFromDepth(float2 uv, float depth) { return project(camera.clipToWorld, float3(uvToClip(uv), depth)); }
float3 viewFromDepth(float2 uv, float depth) { return project(camera.clipToView, float3(uvToClip(uv), depth)); }

Ray rayThrough(float2 uv) {
  Ray ray;
  ray.origin = camera.position;
  ray.direction = normalize(worldFromDepth(uv, kNearDepth) - camera.position);
  return ray;
}

// How far a point has moved on the screen since the last frame, without the jitter.
float2 screenVelocity(float4 clipPosition, float4 previousClipPosition) {
  float2 now = clipPosition.xy / clipPosition.w - camera.jitter;
  float2 before = previousClipPosition.xy / previousClipPosition.w - previousCamera.jitter;
  return clipToUv(now) - clipToUv(before);
}

float2 reproject(float2 uv, float depth) {
  return clipToUv(project(previousCamera.worldToClip, worldFromDepth(uv, depth)).xy);
}

float radiusInPixels(Sphere sphere) {
  float range = max(viewDistance(sphere.centre), camera.nearDistance);
  return 0.5 * viewportSize.y * sphere.radius / (range * camera.tangentOfHalfAngle.y);
}
