// A physically based pixel shader. Each of the four switches below is 0 or 1, which makes sixteen permutations.
//
//   hlslc -T ps_6_0 -D NORMAL_MAP -D SHADOWS shaders/pbr.hlsl -Fo pbr.spv

#include "include/brdf.hlsli"
#include "include/scene.hlsli"

#ifndef NORMAL_MAP
#define NORMAL_MAP 0
#endif
#ifndef ALPHA_TEST
#define ALPHA_TEST 0
#endif
#ifndef SHADOWS
#define SHADOWS 0
#endif
#ifndef POINT_LIGHTS
#define POINT_LIGHTS 1
#endif

struct PointLight {
  float3 position;
  float radius;
  float3 colour;
};

struct Material {
  float4 tint;
  float metallic;
  float roughness;
  float alphaCutoff;
};

StructuredBuffer<PointLight> pointLights : register(t1);
Texture2D<float> shadowMap : register(t2);
SamplerComparisonState shadowSampler : register(s3);

ConstantBuffer<Material> material : register(b0, space1);
Texture2D albedoMap : register(t1, space1);
Texture2D<float2> metallicRoughnessMap : register(t2, space1);
Texture2D<float2> normalMap : register(t3, space1);
SamplerState materialSampler : register(s4, space1);

float3 shadingNormal(Varyings input) {
  const float3 normal = normalize(input.normal);
#if NORMAL_MAP
  const float3 tangent = normalize(input.tangent.xyz - normal * dot(normal, input.tangent.xyz));
  const float2 slope = normalMap.Sample(materialSampler, input.uv) * 2 - 1;
  const float3x3 tangentToWorld = float3x3(tangent, cross(normal, tangent) * input.tangent.w, normal);
  return mul(float3(slope, sqrt(saturate(1 - dot(slope, slope)))), tangentToWorld);
#else
  return normal;
#endif
}

// Averages nine comparisons. Their offsets are constants once the loops are unrolled.
float sunVisibility(float3 position) {
#if SHADOWS
  const float3 shadowPosition = mul(worldToShadow, float4(position, 1)).xyz;
  float sum = 0;
  [unroll] for (int y = -1; y <= 1; ++y) {
    [unroll] for (int x = -1; x <= 1; ++x) {
      sum += shadowMap.SampleCmpLevelZero(shadowSampler, shadowPosition.xy, shadowPosition.z, int2(x, y));
    }
  }
  return sum / 9;
#else
  return 1;
#endif
}

float3 shadePointLight(Surface surface, float3 toEye, PointLight light) {
  const float3 offset = light.position - surface.position;
  const float distanceSquared = dot(offset, offset);
  const float window = saturate(1 - distanceSquared / (light.radius * light.radius));
  if (window == 0) return 0;
  const float falloff = window * window / max(distanceSquared, 1e-4);
  return light.colour * falloff * reflectance(surface, toEye, offset * rsqrt(distanceSquared));
}

float4 main(Varyings input) : SV_Target {
  const float4 albedo = albedoMap.Sample(materialSampler, input.uv) * material.tint;
#if ALPHA_TEST
  clip(albedo.a - material.alphaCutoff);
#endif
  const float2 finish = metallicRoughnessMap.Sample(materialSampler, input.uv);
  const Surface surface = {input.position, shadingNormal(input), albedo.rgb, finish.x * material.metallic,
                           finish.y * material.roughness};
  const float3 toEye = normalize(eyePosition - input.position);

  float3 colour = ambientColour * surface.albedo;
  colour += sunColour * sunVisibility(input.position) * reflectance(surface, toEye, toSun);
#if POINT_LIGHTS
  for (uint i = 0; i < pointLightCount; ++i) colour += shadePointLight(surface, toEye, pointLights[i]);
#endif
  return float4(colour, albedo.a);
}
