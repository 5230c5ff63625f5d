// flags: -T ps_6_0
// flags: -T ps_6_0 -E counted
float3 rounded(float3 edges) {
  float3 outer;
  float inner, unrounded;
  ProcessTriTessFactorsAvg(edges, 1, outer, inner, unrounded);
  return outer;
}
float counted() : SV_Target { return GetRenderTargetSampleCount(); }
float main() : SV_Target { return 1; }
// ---- expected ----
// with -T ps_6_0
// compiles
// with -T ps_6_0 -E counted
// direct3d_only.hlsl:9:38: error: Vulkan has nothing like 'GetRenderTargetSampleCount'
//     9 | float counted() : SV_Target { return GetRenderTargetSampleCount(); }
//       |                                      ^~~~~~~~~~~~~~~~~~~~~~~~~~
