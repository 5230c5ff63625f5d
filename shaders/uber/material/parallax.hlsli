// Finds where the eye's ray meets the height map.
#pragma once

#include "material.hlsli"

static const float kFewestParallaxSteps = 8;
static const float kMostParallaxSteps = 32;

// `toEye` is in tangent space.
float2 parallaxUv(Material material, float2 uv, float3 toEye) {
  float2 acrossX = ddx(uv);
  float2 acrossY = ddy(uv);
  float stepDepth = rcp(lerp(kMostParallaxSteps, kFewestParallaxSteps, saturate(toEye.z)));
  float2 stepUv = -toEye.xy / max(toEye.z, 0.1) * material.heightScale * stepDepth;
  float gap = 0.0;
  float lastGap = 0.0;
  [loop] for (float height = 1.0; height > 0.0; height -= stepDepth) {
    lastGap = gap;
    gap = height - material.heightMap.get().SampleGrad(linearWrap, uv, acrossX, acrossY).r;
    if (gap <= 0.0) break;
    uv += stepUv;
  }
  return uv - stepUv * saturate(gap / min(gap - lastGap, -kEpsilon));
}
