// The passes that need only to know whether a pixel is covered.
#pragma once

#include "../material/material.hlsli"
#include "../scene/view.hlsli"
#include "varyings.hlsli"

void testCoverage(Varyings input) {
  Instance instance = instances[input.instance];
  Material material = materials[instance.material];
  testCoverage(instance, material, materialUv(material, input.uv), input.clipPosition.xy);
}

#if PASS == PASS_VELOCITY
float2 main(Varyings input) : SV_Target {
  testCoverage(input);
  return screenVelocity(input.now, input.before);
}
#else
void main(Varyings input) { testCoverage(input); }
#endif
