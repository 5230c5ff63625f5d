// Boxes that project textures on to whatever is inside them.
#pragma once

#include "../scene/clusters.hlsli"
#include "surface.hlsli"

struct Decal {
  Transform fromWorld;  // to the cube from -1 to 1
  float4 colour;
  TextureHandle colourMap;
  TextureHandle normalMap;
  float roughness;
  float smallestCosine;
};

RESOURCE(StructuredBuffer<Decal>, decals, 9, SET_FRAME);

void applyDecal(inout Surface surface, Decal decal, float3 acrossX, float3 acrossY) {
  float3 local = decal.fromWorld.ofPoint(surface.position);
  if (any(abs(local) > 1.0)) return;
  float3 axis = normalize(decal.fromWorld.rows[2].xyz);
  float2 uv = clipToUv(local.xy);
  float2 uvX = 0.5 * decal.fromWorld.ofDirection(acrossX).xy;
  float2 uvY = 0.5 * decal.fromWorld.ofDirection(acrossY).xy;
  float4 colour = decal.colour * decal.colourMap.get().SampleGrad(linearClamp, uv, uvX, uvY);
  colour.a *= smoothstep(decal.smallestCosine, 1.0, dot(surface.meshNormal, axis)) * (1.0 - square(square(local.z)));
  surface.baseColour = lerp(surface.baseColour, colour.rgb, colour.a);
  surface.roughness = lerp(surface.roughness, decal.roughness, colour.a);
  surface.metalness *= 1.0 - colour.a;
#if NORMAL_MAP
  if (decal.normalMap.isSet()) {
    float3 bump = 2.0 * decal.normalMap.get().SampleGrad(linearClamp, uv, uvX, uvY).xyz - 1.0;
    surface.normal = normalize(lerp(surface.normal, mul(bump, basisAround(axis)), colour.a));
  }
#endif
}

void applyDecals(inout Surface surface, float2 pixel) {
  float3 acrossX = ddx(surface.position);
  float3 acrossY = ddy(surface.position);
  Cluster cluster = clusterAt(pixel, surface.position);
  for (uint i = 0; i < cluster.decalCount; ++i) {
    applyDecal(surface, decals[clusterItems[cluster.firstDecal() + i]], acrossX, acrossY);
  }
}
