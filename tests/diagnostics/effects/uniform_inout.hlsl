// flags: -T fx_5_0
float4 shade(inout uniform float gain) : SV_Target { return gain; }
technique10 Only { pass { SetPixelShader(CompileShader(ps_5_0, shade(1))); } }
// ---- expected ----
// uniform_inout.hlsl:2:34: error: a shader's uniform parameter cannot be 'inout'
//     2 | float4 shade(inout uniform float gain) : SV_Target { return gain; }
//       |                                  ^~~~
