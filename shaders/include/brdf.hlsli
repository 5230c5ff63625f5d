// The metallic-roughness model: a Lambertian diffuse lobe under a GGX specular one.
#pragma once

static const float kPi = 3.14159265;

struct Surface {
  float3 position;
  float3 normal;
  float3 albedo;
  float metallic;
  float roughness;
};

float ggxDistribution(float normalDotHalf, float alpha) {
  const float alphaSquared = alpha * alpha;
  const float slope = normalDotHalf * normalDotHalf * (alphaSquared - 1) + 1;
  return alphaSquared / (kPi * slope * slope);
}

// Smith's height-correlated masking, with the specular lobe's denominator folded in.
float ggxVisibility(float normalDotView, float normalDotLight, float alpha) {
  const float2 cosines = float2(normalDotView, normalDotLight);
  const float2 lengths = sqrt(lerp(cosines * cosines, 1, alpha * alpha));
  return 0.5 / max(dot(lengths, cosines.yx), 1e-5);
}

float3 schlickFresnel(float3 headOn, float viewDotHalf) { return lerp(headOn, 1, pow(1 - viewDotHalf, 5)); }

// The light that leaves towards the eye for each unit that arrives. Both directions are unit vectors.
float3 reflectance(Surface surface, float3 toEye, float3 toLight) {
  const float3 halfway = normalize(toEye + toLight);
  const float normalDotLight = saturate(dot(surface.normal, toLight));
  const float alpha = max(surface.roughness * surface.roughness, 0.002);

  const float3 fresnel = schlickFresnel(lerp(0.04, surface.albedo, surface.metallic), saturate(dot(toEye, halfway)));
  const float specular = ggxDistribution(saturate(dot(surface.normal, halfway)), alpha) *
                         ggxVisibility(saturate(dot(surface.normal, toEye)), normalDotLight, alpha);
  const float3 diffuse = surface.albedo * (1 - surface.metallic) / kPi;
  return lerp(diffuse, specular, fresnel) * normalDotLight;
}
