// flags: -T hs_6_0
struct Corner { float4 position : POSITION; };
void constants(indices uint id : SV_PrimitiveID) {}

[domain("tri")] [outputtopology("point")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
Corner main(primitives InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
// ---- expected ----
// mesh_words_in_hull_shader.hlsl:3:29: error: only a mesh shader's output arrays can be 'vertices', 'indices' or 'primitives'
//     3 | void constants(indices uint id : SV_PrimitiveID) {}
//       |                             ^~
// mesh_words_in_hull_shader.hlsl:6:46: error: only a mesh shader's output arrays can be 'vertices', 'indices' or 'primitives'
//     6 | Corner main(primitives InputPatch<Corner, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
//       |                                              ^~~~~
