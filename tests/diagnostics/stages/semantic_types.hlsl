// flags: -T ps_6_0 -E no_semantic
// flags: -T ps_3_0 -E ninth_target
// flags: -T ps_6_0 -E wide_depth
// flags: -T vs_6_0 -E narrow_position
// flags: -T ps_6_0 -E texture_input
// flags: -T ps_6_0 -E point_size
float no_semantic() { return 1; }
float4 ninth_target() : COLOR8 { return 1; }
float2 wide_depth() : SV_Depth { return 1; }
float3 narrow_position() : SV_Position { return 1; }
void texture_input(Texture2D picture : PICTURE) {}
float point_size([[vk::builtin("PointSize")]] float size : SIZE) : SV_Target { return size; }
// ---- expected ----
// with -T ps_6_0 -E no_semantic
// semantic_types.hlsl:7:7: error: the entry point's result needs a semantic
//     7 | float no_semantic() { return 1; }
//       |       ^~~~~~~~~~~
// with -T ps_3_0 -E ninth_target
// semantic_types.hlsl:8:25: error: there is no 'COLOR8'; render targets are numbered from 0 to 7
//     8 | float4 ninth_target() : COLOR8 { return 1; }
//       |                         ^~~~~~
// with -T ps_6_0 -E wide_depth
// semantic_types.hlsl:9:23: error: 'SV_Depth' has 2 components, but can have at most 1
//     9 | float2 wide_depth() : SV_Depth { return 1; }
//       |                       ^~~~~~~~
// with -T vs_6_0 -E narrow_position
// semantic_types.hlsl:10:28: error: 'SV_Position' must be a float4
//    10 | float3 narrow_position() : SV_Position { return 1; }
//       |                            ^~~~~~~~~~~
// with -T ps_6_0 -E texture_input
// semantic_types.hlsl:11:40: error: the type of 'PICTURE' cannot be a pixel shader input
//    11 | void texture_input(Texture2D picture : PICTURE) {}
//       |                                        ^~~~~~~
// with -T ps_6_0 -E point_size
// semantic_types.hlsl:12:53: warning: Vulkan gives a pixel shader no point size, so 'size' is zero here [-Wpoint-size-input]
//    12 | float point_size([[vk::builtin("PointSize")]] float size : SIZE) : SV_Target { return size; }
//       |                                                     ^~~~
// compiles
