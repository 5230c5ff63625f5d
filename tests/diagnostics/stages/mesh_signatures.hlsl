// flags: -T ms_6_5 -E no_indices -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -E no_array -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -E two_indices -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -E sizes -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -E written -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -fspv-extension=SPV_NV_mesh_shader -E scalar -fspv-target-env=vulkan1.3
// flags: -T ms_6_5 -E reads -fspv-target-env=vulkan1.3
struct Vertex { float4 position : SV_Position; };
struct Face { uint id : SV_PrimitiveID; };
struct Payload { uint first; };
#define MESH [outputtopology("triangle")] [numthreads(1, 1, 1)]

MESH void no_indices(out vertices Vertex v[3]) {}
MESH void no_array(out vertices Vertex v, out indices uint3 i[1]) {}
MESH void two_indices(out vertices Vertex v[3], out indices uint3 i[1], out indices uint3 j[1]) {}
MESH void sizes(out vertices Vertex v[3], out indices uint3 i[1], out primitives Face f[2]) {}
MESH void written(out vertices Vertex v[3], out indices uint3 i[1], out payload Payload p) {}
MESH void scalar(out vertices Vertex v[3], out indices uint3 i[1], in payload uint p) { SetMeshOutputCounts(p, 1); }
MESH void reads(out vertices Vertex v[3], out indices uint3 i[1]) {
  SetMeshOutputCounts(3, 1);
  v[0] = v[1];
}
// ---- expected ----
// with -T ms_6_5 -E no_indices -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:13:11: error: the mesh shader 'no_indices' needs an 'out indices' parameter
//    13 | MESH void no_indices(out vertices Vertex v[3]) {}
//       |           ^~~~~~~~~~
// with -T ms_6_5 -E no_array -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:14:40: error: 'v' must be an 'out' array with a size
//    14 | MESH void no_array(out vertices Vertex v, out indices uint3 i[1]) {}
//       |                                        ^
// with -T ms_6_5 -E two_indices -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:15:91: error: a mesh shader can have only one parameter such as 'j'
//    15 | MESH void two_indices(out vertices Vertex v[3], out indices uint3 i[1], out indices uint3 j[1]) {}
//       |                                                                                           ^
// with -T ms_6_5 -E sizes -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:16:11: error: the 'indices' and 'primitives' arrays must have the same size
//    16 | MESH void sizes(out vertices Vertex v[3], out indices uint3 i[1], out primitives Face f[2]) {}
//       |           ^~~~~
// with -T ms_6_5 -E written -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:17:89: error: a mesh shader's payload must be 'in'
//    17 | MESH void written(out vertices Vertex v[3], out indices uint3 i[1], out payload Payload p) {}
//       |                                                                                         ^
// with -T ms_6_5 -fspv-extension=SPV_NV_mesh_shader -E scalar -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:18:11: error: a mesh payload must be a struct
//    18 | MESH void scalar(out vertices Vertex v[3], out indices uint3 i[1], in payload uint p) { SetMeshOutputCounts(p, 1); }
//       |           ^~~~~~
// with -T ms_6_5 -E reads -fspv-target-env=vulkan1.3
// mesh_signatures.hlsl:21:10: error: a mesh shader cannot read its outputs
//    21 |   v[0] = v[1];
//       |          ^
