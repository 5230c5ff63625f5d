// flags: -T ps_3_0
// has: OpDecorate %in_var_TEXCOORD1 Centroid
// has: OpDecorate %in_var_COLOR0 Location
// lacks: OpDecorate %in_var_COLOR0 Centroid
float4 main(float2 uv : TEXCOORD1_centroid, float4 tint : COLOR0_pp) : COLOR0_pp { return tint * uv.x; }
