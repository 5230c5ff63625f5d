// flags: -T ps_6_0 -E missing
// flags: -T ps_6_0 -E misplaced
// flags: -T ps_6_0 -E unknown
// flags: -T vs_6_0 -E repeated
// flags: -T ps_6_0 -E wrong_types
float4 missing(float2 uv) : SV_Target { return uv.x; }
float4 misplaced(uint id : SV_VertexID) : COLOR { return id; }
float4 unknown(float4 position : SV_Place) : SV_Target { return position; }
float4 repeated(float a : UV, float b : UV) : SV_Position { return a + b; }
uint wrong_types(float coverage : SV_Coverage, centroid int id : ID) : SV_Depth { return id; }
// ---- expected ----
// with -T ps_6_0 -E missing
// semantics.hlsl:6:23: error: 'uv' is a pixel shader input and needs a semantic
//     6 | float4 missing(float2 uv) : SV_Target { return uv.x; }
//       |                       ^~
// with -T ps_6_0 -E misplaced
// semantics.hlsl:7:28: error: the semantic 'SV_VertexID' cannot be used for a pixel shader input
//     7 | float4 misplaced(uint id : SV_VertexID) : COLOR { return id; }
//       |                            ^~~~~~~~~~~
// semantics.hlsl:7:43: error: the semantic 'COLOR' cannot be used for a pixel shader output
//     7 | float4 misplaced(uint id : SV_VertexID) : COLOR { return id; }
//       |                                           ^~~~~
// with -T ps_6_0 -E unknown
// semantics.hlsl:8:34: error: 'SV_Place' is not a known system value
//     8 | float4 unknown(float4 position : SV_Place) : SV_Target { return position; }
//       |                                  ^~~~~~~~
// with -T vs_6_0 -E repeated
// semantics.hlsl:9:37: error: the input semantic 'UV' is used more than once
//     9 | float4 repeated(float a : UV, float b : UV) : SV_Position { return a + b; }
//       |                                     ^
// semantics.hlsl:9:23: note: it is first used here
//     9 | float4 repeated(float a : UV, float b : UV) : SV_Position { return a + b; }
//       |                       ^
// with -T ps_6_0 -E wrong_types
// semantics.hlsl:10:35: error: 'SV_Coverage' must have an integer type
//    10 | uint wrong_types(float coverage : SV_Coverage, centroid int id : ID) : SV_Depth { return id; }
//       |                                   ^~~~~~~~~~~
// semantics.hlsl:10:66: error: 'id' is not a float, so it can only be 'nointerpolation'
//    10 | uint wrong_types(float coverage : SV_Coverage, centroid int id : ID) : SV_Depth { return id; }
//       |                                                                  ^~
// semantics.hlsl:10:72: error: 'SV_Depth' must have a floating-point type
//    10 | uint wrong_types(float coverage : SV_Coverage, centroid int id : ID) : SV_Depth { return id; }
//       |                                                                        ^~~~~~~~
