// How surfaces reflect light. `alpha` is the square of the roughness, and each visibility term includes the division by
// four times the two cosines.
#pragma once

#include "../core/math.hlsli"
#include "../material/surface.hlsli"

// The cosines between the normal, the eye, the light and the direction half-way between those two.
struct Angles {
  float3 halfway;
  float eye;
  float light;
  float facet;
  float difference;

  static Angles between(float3 normal, float3 toEye, float3 toLight) {
    Angles angles;
    angles.halfway = safeNormalise(toEye + toLight);
    angles.eye = max(dot(normal, toEye), 1e-4);
    angles.light = clampedDot(normal, toLight);
    angles.facet = clampedDot(normal, angles.halfway);
    angles.difference = clampedDot(toLight, angles.halfway);
    return angles;
  }
};

struct Radiance {
  float3 diffuse;
  float3 specular;

  Radiance operator+(Radiance other) {
    Radiance sum = {diffuse + other.diffuse, specular + other.specular};
    return sum;
  }

  Radiance operator*(float3 scale) {
    Radiance product = {diffuse * scale, specular * scale};
    return product;
  }
};

namespace brdf {

template <typename T>
T fresnel(T headOn, float grazing, float cosine) {
  return headOn + (grazing - headOn) * fifthPower(1.0 - cosine);
}

float exactFresnel(float index, float cosine) {
  float g = sqrt(max(square(index) + square(cosine) - 1.0, 0.0));
  return 0.5 * square((g - cosine) / (g + cosine)) *
         (1.0 + square((cosine * (g + cosine) - 1.0) / (cosine * (g - cosine) + 1.0)));
}

float ggx(float alpha, float facet) {
  return kInversePi * square(alpha / (square(facet) * (square(alpha) - 1.0) + 1.0));
}

// `halfway` is in tangent space.
float stretchedGgx(float2 alpha, float3 halfway) {
  return kInversePi / (alpha.x * alpha.y * square(lengthSquared(halfway / float3(alpha, 1.0))));
}

float beckmann(float alpha, float facet) {
  float tangentSquared = (1.0 - square(facet)) / square(facet);
  return kInversePi * exp(-tangentSquared / square(alpha)) / square(alpha * square(facet));
}

float sheen(float alpha, float facet) {
  return (2.0 + rcp(alpha)) * pow(max(1.0 - square(facet), 0.0078125), 0.5 / alpha) / kTwoPi;
}

float smithVisibility(float alpha, Angles angles) {
  float masking = angles.light * sqrt(lerp(square(angles.eye), 1.0, square(alpha)));
  float shadowing = angles.eye * sqrt(lerp(square(angles.light), 1.0, square(alpha)));
  return 0.5 / max(masking + shadowing, kEpsilon);
}

float stretchedVisibility(float2 alpha, float3 toEye, float3 toLight) {
  float3 scale = float3(alpha, 1.0);
  return 0.5 / max(toLight.z * length(scale * toEye) + toEye.z * length(scale * toLight), kEpsilon);
}

float coatVisibility(Angles angles) { return 0.25 / max(square(angles.difference), kEpsilon); }
float clothVisibility(Angles angles) { return 0.25 / (angles.light + angles.eye - angles.light * angles.eye); }

float roughDiffuse(float alpha, Angles angles) {
  float grazing = 0.5 + 2.0 * alpha * square(angles.difference);
  return kInversePi * fresnel(1.0, grazing, angles.light) * fresnel(1.0, grazing, angles.eye);
}

float wrappedDiffuse(float cosine, float wrap) { return kInversePi * saturate((cosine + wrap) / square(1.0 + wrap)); }

float henyeyGreenstein(float cosine, float forwardness) {
  float spread = 1.0 + square(forwardness) - 2.0 * forwardness * cosine;
  return (1.0 - square(forwardness)) / (4.0 * kPi * spread * sqrt(spread));
}

}  // namespace brdf

// What reaches the eye of a light whose brightness is 1.
Radiance reflectLight(Surface surface, float3 toLight) {
  Angles angles = Angles::between(surface.normal, surface.toEye, toLight);
  float alpha = surface.alpha();
  Radiance result;
  result.diffuse = surface.diffuseColour() * brdf::roughDiffuse(alpha, angles);
#if SHADING_MODEL == SHADING_CLOTH
  result.specular = surface.sheenColour * brdf::sheen(alpha, angles.facet) * brdf::clothVisibility(angles);
#elif SHADING_MODEL == SHADING_ANISOTROPIC
  float3x3 frame = float3x3(surface.tangent, cross(surface.normal, surface.tangent), surface.normal);
  float2 alphas = max(alpha * (1.0 + float2(surface.anisotropy, -surface.anisotropy)), square(kSmoothest));
  result.specular = brdf::fresnel(surface.specularColour(), 1.0, angles.difference) *
                    brdf::stretchedGgx(alphas, mul(frame, angles.halfway)) *
                    brdf::stretchedVisibility(alphas, mul(frame, surface.toEye), mul(frame, toLight));
#else
  result.specular = brdf::fresnel(surface.specularColour(), 1.0, angles.difference) * brdf::ggx(alpha, angles.facet) *
                    brdf::smithVisibility(alpha, angles);
#endif
#if SHADING_MODEL == SHADING_CLEAR_COAT
  float reflected = surface.coat * brdf::fresnel(0.04, 1.0, angles.difference);
  float facet = clampedDot(surface.meshNormal, angles.halfway);
  result = result * (1.0 - reflected).xxx;
  result.specular += reflected * brdf::ggx(square(surface.coatRoughness), facet) * brdf::coatVisibility(angles);
#endif
  return result * angles.light.xxx;
}
