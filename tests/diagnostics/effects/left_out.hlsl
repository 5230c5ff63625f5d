// flags: -T fx_5_0
// flags: -T fx_2_0 -D GRAIN
float half_of(float x) { return x / 2; }
float gain = half_of(3);
float2 pair = {5, sampler_state {}};

#if GRAIN
float4 shade(float2 uv : TEXCOORD0) : COLOR { return noise(uv); }
#else
float4 shade() : COLOR { return 1; }
#endif
technique Old { pass { PixelShader = compile ps_3_0 shade(); } }
// ---- expected ----
// with -T fx_5_0
// left_out.hlsl:4:14: warning: 'gain' gets no default value, since this is not a constant [-Wdefault-value]
//     4 | float gain = half_of(3);
//       |              ^~~~~~~~~~
// left_out.hlsl:5:15: warning: 'pair' gets no default value, since this is not a constant [-Wdefault-value]
//     5 | float2 pair = {5, sampler_state {}};
//       |               ^~~~~~~~~~~~~~~~~~~~~
// left_out.hlsl:12:1: warning: the effect has no techniques, since this profile leaves out each 'technique'; compile it with -T fx_2_0 [-Wunused-technique]
//    12 | technique Old { pass { PixelShader = compile ps_3_0 shade(); } }
//       | ^~~~~~~~~
// compiles
// with -T fx_2_0 -D GRAIN
// left_out.hlsl:4:14: warning: 'gain' gets no default value, since this is not a constant [-Wdefault-value]
//     4 | float gain = half_of(3);
//       |              ^~~~~~~~~~
// left_out.hlsl:5:15: warning: 'pair' gets no default value, since this is not a constant [-Wdefault-value]
//     5 | float2 pair = {5, sampler_state {}};
//       |               ^~~~~~~~~~~~~~~~~~~~~
// left_out.hlsl:8:54: error: Vulkan has nothing like 'noise', which is for Direct3D 9's texture shaders; read a texture of noise instead
//     8 | float4 shade(float2 uv : TEXCOORD0) : COLOR { return noise(uv); }
//       |                                                      ^~~~~
