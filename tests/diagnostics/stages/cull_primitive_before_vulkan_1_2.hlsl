// flags: -T ms_6_5 -fspv-target-env=vulkan1.1
struct Vertex { float4 position : SV_Position; };
struct Primitive { bool is_culled : SV_CullPrimitive; };

[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1], out primitives Primitive extra[1]) {}
// ---- expected ----
// cull_primitive_before_vulkan_1_2.hlsl:3:25: error: culled primitives need SPIR-V 1.4; add -fspv-target-env=vulkan1.2
//     3 | struct Primitive { bool is_culled : SV_CullPrimitive; };
//       |                         ^~~~~~~~~
