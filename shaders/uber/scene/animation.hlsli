// What moves vertices: joints and the wind.
#pragma once

#include "../core/config.hlsli"
#include "instances.hlsli"
#include "view.hlsli"

#if SKINNING
struct PackedInfluences {
  uint joints;
  uint weights;
};

Transform blendJoints(BufferHandle joints, PackedInfluences influences) {
  float4 weights = packing::fromRgba8(influences.weights);
  Transform sum = (Transform)0;
  [unroll] for (uint i = 0; i < MAX_JOINTS_PER_VERTEX; ++i) {
    Transform joint = joints.load<Transform>(extractBits(influences.joints, 8 * i, 8));
    [unroll] for (uint row = 0; row < 3; ++row) sum.rows[row] += weights[i] * joint.rows[row];
  }
  return sum;
}
#endif

void transformVertex(inout Vertex vertex, Transform transform) {
  vertex.position = transform.ofPoint(vertex.position);
  vertex.normal = transform.ofNormal(vertex.normal);
  vertex.tangent.xyz = safeNormalise(transform.ofDirection(vertex.tangent.xyz));
}

// The vertex colour's alpha says how freely it moves.
float3 sway(Vertex vertex, float stiffness, float seconds) {
  float phase = dot(vertex.position, wind.direction) * wind.gustScale - seconds * wind.gustFrequency;
  float gust = 0.6 + 0.3 * sin(phase) + 0.1 * sin(2.7 * phase);
  float flutter = wind.turbulence * sin(7.0 * seconds + dot(vertex.position, 5.0));
  return (wind.direction * gust + vertex.normal * flutter) * wind.strength * vertex.colour.a / stiffness;
}

Vertex animate(Instance instance, uint index, Transform toWorld, BufferHandle joints, float seconds) {
  Mesh mesh = meshes[instance.mesh];
  Vertex vertex = loadVertex(mesh, index);
#if SKINNING
  transformVertex(vertex, blendJoints(joints, mesh.influences.load<PackedInfluences>(index)));
#endif
  transformVertex(vertex, toWorld);
  [branch] if (hasFlag(instance.flags, kInstanceSways)) vertex.position += sway(vertex, instance.stiffness, seconds);
  if (hasFlag(instance.flags, kInstanceMirrored)) vertex.tangent.w = -vertex.tangent.w;
  return vertex;
}
