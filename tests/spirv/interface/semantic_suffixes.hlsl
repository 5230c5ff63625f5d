// flags: -T ps_3_0
// has: OpDecorate %in_var_TEXCOORD1 Centroid
// has: OpDecorate %in_var_TEXCOORD2 Location
// lacks: OpDecorate %in_var_TEXCOORD2 Centroid
float4 main(float2 uv : TEXCOORD1_centroid, float4 tint : TEXCOORD2_pp) : COLOR0_pp { return tint * uv.x; }
