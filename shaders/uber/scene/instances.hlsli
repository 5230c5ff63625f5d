// Meshes, and where they stand. Vertices are read from buffers, so one pipeline draws any layout.
#pragma once

#include "../core/bindless.hlsli"
#include "../core/geometry.hlsli"
#include "../core/packing.hlsli"

static const uint kInstanceCastsShadows = 1 << 0;
static const uint kInstanceTakesDecals = 1 << 1;
static const uint kInstanceSways = 1 << 2;
static const uint kInstanceMirrored = 1 << 3;

struct Mesh {
  BufferHandle positions;   // float3
  BufferHandle attributes;  // PackedAttributes
  BufferHandle influences;  // PackedInfluences
  BufferHandle indices;
  Sphere bounds;
  uint vertexCount;
  uint triangleCount;
  uint firstMeshlet;
  uint meshletCount;
};

struct Instance {
  Transform toWorld;
  Transform previousToWorld;
  BufferHandle joints;  // Transform
  BufferHandle previousJoints;
  uint mesh;
  uint material;
  uint flags;
  uint tint;
  float fade;  // between levels of detail
  float stiffness;
  uint lightChannels;
  uint pickingId;
};

struct Meshlet {
  Sphere bounds;
  uint cone;  // the axis and the cosine, in bytes
  uint firstVertex;
  uint firstTriangle;
  uint vertexCount : 8;
  uint triangleCount : 8;
  uint level : 16;
};

struct DrawConstants {
  uint firstInstance;
  uint passFlags;
};

RESOURCE(StructuredBuffer<Mesh>, meshes, 2, SET_FRAME);
RESOURCE(StructuredBuffer<Instance>, instances, 3, SET_FRAME);
RESOURCE(StructuredBuffer<Meshlet>, meshlets, 4, SET_FRAME);
PUSH_CONSTANTS(DrawConstants, draw);

struct PackedAttributes {
  uint normal;
  uint tangent;  // the lowest bit is the sign of the bitangent
  uint uv;
  uint colour;
};

struct Vertex {
  float3 position;
  float3 normal;
  float4 tangent;
  float2 uv;
  float4 colour;
};

Vertex loadVertex(Mesh mesh, uint index) {
  PackedAttributes packed = mesh.attributes.load<PackedAttributes>(index);
  Vertex result;
  result.position = mesh.positions.load<float3>(index);
  result.normal = packing::fromDirection32(packed.normal);
  result.tangent = float4(packing::fromDirection32(packed.tangent), hasFlag(packed.tangent, 1) ? -1.0 : 1.0);
  result.uv = packing::fromHalves(packed.uv);
  result.colour = packing::fromRgba8(packed.colour);
  return result;
}

template <typename T>
T interpolate(T a, T b, T c, float3 weights) {
  return a * weights.x + b * weights.y + c * weights.z;
}

// For passes that know only a triangle and a place in it.
Vertex loadSurfacePoint(Mesh mesh, uint triangleIndex, float3 weights) {
  uint3 indices = mesh.indices.load<uint3>(triangleIndex);
  Vertex corners[3];
  [unroll] for (int i = 0; i < 3; ++i) corners[i] = loadVertex(mesh, indices[i]);
  Vertex result;
#define INTERPOLATE(member) \
  result.member = interpolate(corners[0].member, corners[1].member, corners[2].member, weights)
  INTERPOLATE(position);
  INTERPOLATE(normal);
  INTERPOLATE(tangent);
  INTERPOLATE(uv);
  INTERPOLATE(colour);
#undef INTERPOLATE
  return result;
}

Sphere boundsInWorld(Instance instance, Sphere bounds) {
  float3x3 axes = transpose((float3x3)instance.toWorld.asMatrix());
  Sphere result;
  result.centre = instance.toWorld.ofPoint(bounds.centre);
  result.radius = bounds.radius * sqrt(max3(lengthSquared(axes[0]), lengthSquared(axes[1]), lengthSquared(axes[2])));
  return result;
}
