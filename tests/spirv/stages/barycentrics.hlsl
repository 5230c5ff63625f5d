// flags: -T ps_6_1
// has: BuiltIn BaryCoordNoPersp*
// has: OpDecorate %in_var_CORNER PerVertex*
// has: OpFSub %float %float_1
// has: InterpolateAtSample %in_var_SHADE
float4 main(noperspective float3 weights : SV_Barycentrics, nointerpolation float4 corner : CORNER, float2 shade : SHADE)
    : SV_Target {
  return weights.z * GetAttributeAtVertex(corner, 2) + EvaluateAttributeAtSample(shade.y, 1);
}
