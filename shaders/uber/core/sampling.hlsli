// Distributions of points, and texture filters that the hardware lacks.
#pragma once

#include "bindless.hlsli"
#include "math.hlsli"

// Evenly spread over the unit disc, for any count.
float2 spiralPoint(uint index, uint count, float turn) {
  return rotate(float2(sqrt((index + 0.5) / count), 0.0), index * kGoldenAngle + turn);
}

float3 directionAt(float cosine, float turns) {
  return float3(rotate(float2(sqrt(saturate(1.0 - square(cosine))), 0.0), kTwoPi * turns), cosine);
}

float3 sampleSphere(float2 random) { return directionAt(1.0 - 2.0 * random.x, random.y); }
float3 sampleCosineLobe(float2 random) { return directionAt(sqrt(random.x), random.y); }
float3 sampleCone(float2 random, float cosine) { return directionAt(lerp(cosine, 1.0, random.x), random.y); }

float3 sampleMicrofacet(float2 random, float alpha) {
  return directionAt(sqrt((1.0 - random.x) / (1.0 + (square(alpha) - 1.0) * random.x)), random.y);
}

float3 cubeDirection(float2 uv, uint face) {
  float2 p = 2.0 * uv - 1.0;
  switch (face) {
    case 0: return normalize(float3(1.0, -p.y, -p.x));
    case 1: return normalize(float3(-1.0, -p.y, p.x));
    case 2: return normalize(float3(p.x, 1.0, p.y));
    case 3: return normalize(float3(p.x, -1.0, -p.y));
    case 4: return normalize(float3(p.x, -p.y, 1.0));
    default: return normalize(float3(-p.x, -p.y, -1.0));
  }
}

float2 sizeOf(Texture2D image) {
  uint width, height;
  image.GetDimensions(width, height);
  return float2(width, height);
}

// A cubic B-spline, from four bilinear reads.
float4 sampleBicubic(Texture2D image, float2 uv) {
  float2 size = sizeOf(image);
  float2 centre = floor(uv * size - 0.5) + 0.5;
  float2 t = uv * size - centre;
  float2 w0 = square(1.0 - t) * (1.0 - t) / 6.0;
  float2 w1 = (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
  float2 w3 = t * t * t / 6.0;
  float2 upper = 1.0 - w0 - w1;
  float2 low = (centre - 1.0 + w1 / (w0 + w1)) / size;
  float2 high = (centre + 1.0 + w3 / upper) / size;
  float4 top = lerp(image.SampleLevel(linearClamp, low, 0),
                    image.SampleLevel(linearClamp, float2(high.x, low.y), 0), upper.x);
  float4 bottom = lerp(image.SampleLevel(linearClamp, float2(low.x, high.y), 0),
                       image.SampleLevel(linearClamp, high, 0), upper.x);
  return lerp(top, bottom, upper.y);
}

float3 sampleTent(Texture2D image, float2 uv, float2 radius) {
  float3 sum = 0.0;
  [unroll] for (int y = -1; y <= 1; ++y) {
    [unroll] for (int x = -1; x <= 1; ++x) {
      sum += (2 - abs(x)) * (2 - abs(y)) * image.SampleLevel(linearClamp, uv + float2(x, y) * radius, 0).rgb;
    }
  }
  return sum / 16.0;
}

// For meshes without texture coordinates.
float4 sampleTriplanar(Texture2D image, float3 position, float3 normal, float sharpness) {
  float3 weights = safePower(normal, sharpness.xxx);
  weights /= dot(weights, 1.0);
  return weights.x * image.Sample(anisotropicWrap, position.yz) +
         weights.y * image.Sample(anisotropicWrap, position.zx) +
         weights.z * image.Sample(anisotropicWrap, position.xy);
}
