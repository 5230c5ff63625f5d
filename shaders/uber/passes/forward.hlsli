// Lights the surface at once.
#pragma once

#include "../lighting/fog.hlsli"
#include "../lighting/lights.hlsli"
#include "../lighting/probes.hlsli"
#include "../material/evaluate.hlsli"

#if DEBUG_VIEWS
float3 debugColour(Surface surface, Cluster cluster, float3 lit) {
  switch (debugView) {
    case kViewBaseColour: return surface.baseColour;
    case kViewNormal: return 0.5 * surface.normal + 0.5;
    case kViewRoughness: return surface.roughness;
    case kViewMetalness: return surface.metalness;
    case kViewLightCount: return heatMap(cluster.lightCount / 16.0);
    default: return lit;
  }
}
#endif

float4 main(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target {
  float2 pixel = input.clipPosition.xy;
  Surface surface = evaluateMaterial(input, isFront);
  Cluster cluster = clusterAt(pixel, surface.position);
  float noise = latticeNoise(pixel, frameNumber);
  Radiance light = directLight(surface, cluster, instances[input.instance].lightChannels, noise);
  light = light + indirectLight(surface, cluster, pixelToUv(pixel));
  // Glass reflects in full, however little of it is seen.
  float3 colour = light.diffuse * surface.opacity + light.specular + surface.emission;
#if FOG
  colour = applyFog(colour, surface.position, pixelToUv(pixel));
#endif
  colour *= exposure;
#if DEBUG_VIEWS
  colour = debugColour(surface, cluster, colour);
#endif
  return float4(colour, surface.opacity);
}
