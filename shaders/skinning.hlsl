// A vertex shader that blends four bones for each vertex, and feeds pbr.hlsl.
//
//   hlslc -T vs_6_0 shaders/skinning.hlsl -Fo skinning.spv

#include "include/scene.hlsli"

struct Vertex {
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float2 uv : TEXCOORD0;
  uint4 bones : BLENDINDICES;
  float4 weights : BLENDWEIGHT;
};

struct Bone {
  row_major float3x4 bindPoseToWorld;
};

struct Draw {
  uint bonesPerInstance;
};

StructuredBuffer<Bone> bones : register(t0, space2);
[[vk::push_constant]] Draw draw;

Varyings main(Vertex vertex, uint instance : SV_InstanceID) {
  float3x4 toWorld = 0;
  [unroll] for (int i = 0; i < 4; ++i) {
    toWorld += vertex.weights[i] * bones[instance * draw.bonesPerInstance + vertex.bones[i]].bindPoseToWorld;
  }

  Varyings output;
  output.position = mul(toWorld, float4(vertex.position, 1));
  // A depth pre-pass has to arrive at the very same bits.
  precise const float4 clipPosition = mul(worldToClip, float4(output.position, 1));
  output.clipPosition = clipPosition;
  output.normal = mul((float3x3)toWorld, vertex.normal);
  output.tangent = float4(mul((float3x3)toWorld, vertex.tangent.xyz), vertex.tangent.w);
  output.uv = vertex.uv;
  return output;
}
