// flags: -T ps_6_0 -WX
SamplerState linear_clamp;

float4 Shade(Texture2D albedo, float2 uv) { return albedo.Sample(linear_clamp, uv); }

float4 main(float2 uv : TEXCOORD) : SV_Target {
  Texture2D forgotten;
  return Shade(forgotten, uv);
}
// ---- expected ----
// unassigned_resource.hlsl:7:13: warning: resource 'forgotten' is never assigned, so it reads as zero and ignores writes [-Wunassigned-resource]
//     7 |   Texture2D forgotten;
//       |             ^~~~~~~~~
// unassigned_resource.hlsl:4:59: note: it is used here
//     4 | float4 Shade(Texture2D albedo, float2 uv) { return albedo.Sample(linear_clamp, uv); }
//       |                                                           ^~~~~~
// compiles
