// flags: -T ps_6_0
sampler picture;
float4 main(float2 uv : TEXCOORD) : SV_Target { return tex2D(picture, uv); }
// ---- expected ----
// legacy_sampling.hlsl:3:56: error: 'tex2D' cannot take the arguments (SamplerState, float2)
//     3 | float4 main(float2 uv : TEXCOORD) : SV_Target { return tex2D(picture, uv); }
//       |                                                        ^~~~~
// legacy_sampling.hlsl:3:56: note: one form does not fit: it needs -Gec, or a profile before shader model 6; or use a texture's methods
//     3 | float4 main(float2 uv : TEXCOORD) : SV_Target { return tex2D(picture, uv); }
//       |                                                        ^~~~~
// legacy_sampling.hlsl:3:56: note: one form does not fit: it takes 4 arguments
//     3 | float4 main(float2 uv : TEXCOORD) : SV_Target { return tex2D(picture, uv); }
//       |                                                        ^~~~~
