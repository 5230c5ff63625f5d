// The lights as the engine uploads them.
#pragma once

#include "../core/bindless.hlsli"
#include "../core/geometry.hlsli"

enum LightKind { kPointLight, kSpotLight, kTubeLight };

struct Light {
  float3 position;
  float range;
  float3 direction;  // of a spot, or half of a tube
  uint kind;
  uint colour;  // with a shared exponent
  uint cone;    // two halves, which scale and offset the cosine
  uint firstShadowView;
  uint channels;
  TextureHandle profile;
  float specularScale;
  float2 padding;

  Sphere bounds() {
    Sphere sphere = {position, range};
    return sphere;
  }
};

CONSTANTS(LightConstants, 4, SET_PASS) {
  float3 toSun;
  float sunAngularRadius;
  float3 sunColour;
  uint lightCount;
};

RESOURCE(StructuredBuffer<Light>, lights, 5, SET_PASS);
