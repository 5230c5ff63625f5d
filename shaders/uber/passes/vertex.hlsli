// The vertex shader of every pass.
#pragma once

#include "../scene/animation.hlsli"
#include "varyings.hlsli"

Varyings main(uint vertexIndex : SV_VertexID, uint instanceIndex : SV_InstanceID) {
  Varyings output;
  output.instance = draw.firstInstance + instanceIndex;
  Instance instance = instances[output.instance];
  Vertex vertex = animate(instance, vertexIndex, instance.toWorld, instance.joints, time);
  // The later passes test for a depth equal to the first one's.
  precise float4 clipPosition = mul(camera.worldToClip, float4(vertex.position, 1.0));
  output.clipPosition = clipPosition;
  output.uv = vertex.uv;
#if PASS_SHADES
  output.position = vertex.position;
  output.normal = vertex.normal;
  output.tangent = vertex.tangent;
  output.colour = vertex.colour.rgb;
#elif PASS == PASS_VELOCITY
  Vertex earlier = animate(instance, vertexIndex, instance.previousToWorld, instance.previousJoints, previousTime);
  output.now = clipPosition;
  output.before = mul(previousCamera.worldToClip, float4(earlier.position, 1.0));
#endif
  return output;
}
