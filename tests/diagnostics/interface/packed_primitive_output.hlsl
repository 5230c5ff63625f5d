// flags: -T ms_6_5 -fspv-target-env=vulkan1.3 -pack-optimized
struct Vertex { float4 position : SV_Position; uint bone : BONE; };
struct Primitive { uint material : MATERIAL; };

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 faces[1], out primitives Primitive primitives[1]) {
  SetMeshOutputCounts(0, 0);
}
// ---- expected ----
// packed_primitive_output.hlsl:3:25: error: -pack-optimized would put 'BONE' and 'MATERIAL' in one location, but only one is per primitive; add vk::location
//     3 | struct Primitive { uint material : MATERIAL; };
//       |                         ^~~~~~~~
