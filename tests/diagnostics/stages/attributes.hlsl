// flags: -T cs_6_0 -E compute
// flags: -T ds_6_0 -E domain
// flags: -T gs_6_0 -E geometry
// flags: -T ms_6_5 -E mesh
struct Vertex { float4 position : SV_Position; };
void compute() {}
[domain("square")] void domain() {}
[maxvertexcount(1)] void geometry(triangle Vertex corners[2]) {}
[numthreads(1, 1, 1)] [outputtopology("line")] void mesh(out vertices Vertex v[3], out indices uint3 i[1]) {}
// ---- expected ----
// with -T cs_6_0 -E compute
// attributes.hlsl:6:6: error: the compute shader 'compute' needs a [numthreads] attribute
//     6 | void compute() {}
//       |      ^~~~~~~
// with -T ds_6_0 -E domain
// attributes.hlsl:7:2: error: Vulkan has no domain "square" for this stage; use one of "tri", "quad", "isoline"
//     7 | [domain("square")] void domain() {}
//       |  ^~~~~~
// with -T gs_6_0 -E geometry
// attributes.hlsl:8:26: error: the geometry shader 'geometry' needs an output stream parameter
//     8 | [maxvertexcount(1)] void geometry(triangle Vertex corners[2]) {}
//       |                          ^~~~~~~~
// attributes.hlsl:8:51: error: 'corners' must be an array of 3 for this primitive type
//     8 | [maxvertexcount(1)] void geometry(triangle Vertex corners[2]) {}
//       |                                                   ^~~~~~~
// with -T ms_6_5 -E mesh
// attributes.hlsl:9:102: error: the indices of a line must be of type uint2
//     9 | [numthreads(1, 1, 1)] [outputtopology("line")] void mesh(out vertices Vertex v[3], out indices uint3 i[1]) {}
//       |                                                                                                      ^
