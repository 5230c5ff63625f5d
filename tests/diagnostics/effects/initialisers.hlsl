// flags: -T fx_5_0 -ferror-limit=0
float4 shade() : SV_Target { return 1; }
SamplerState samplers[3] = {sampler_state {}, sampler_state {}};
float annotated <Texture2D picture = 0;>;
float not_sampler = sampler_state { Filter = LINEAR; };
BlendState blending = 3;
PixelShader no_call = CompileShader(ps_4_0, shade);
PixelShader no_profile = CompileShader(shade());
GeometryShader no_shader = ConstructGSWithSO(annotated, "POSITION");
GeometryShader no_declaration = ConstructGSWithSO(CompileShader(gs_4_0, shade()));
GeometryShader numbered = ConstructGSWithSO(CompileShader(gs_4_0, shade()), 3);

void locals() {
  SamplerState nearest = sampler_state { Filter = POINT; };
  float local <int order = 1;>;
}
// ---- expected ----
// initialisers.hlsl:3:28: error: 'SamplerState[3]' needs 3 values, but 2 are given
//     3 | SamplerState samplers[3] = {sampler_state {}, sampler_state {}};
//       |                            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// initialisers.hlsl:4:18: error: an annotation is a number or a string, and is not static
//     4 | float annotated <Texture2D picture = 0;>;
//       |                  ^~~~~~~~~
// initialisers.hlsl:5:21: error: only a sampler can be initialised with 'sampler_state'
//     5 | float not_sampler = sampler_state { Filter = LINEAR; };
//       |                     ^~~~~~~~~~~~~
// initialisers.hlsl:6:23: error: this cannot initialise a 'BlendState'
//     6 | BlendState blending = 3;
//       |                       ^
// initialisers.hlsl:7:45: error: expected a call of the shader's function, with its uniform arguments
//     7 | PixelShader no_call = CompileShader(ps_4_0, shade);
//       |                                             ^~~~~
// initialisers.hlsl:8:26: error: 'CompileShader' takes a profile and a call of the shader's function
//     8 | PixelShader no_profile = CompileShader(shade());
//       |                          ^~~~~~~~~~~~~~~~~~~~~~
// initialisers.hlsl:9:46: error: expected a compiled shader
//     9 | GeometryShader no_shader = ConstructGSWithSO(annotated, "POSITION");
//       |                                              ^~~~~~~~~
// initialisers.hlsl:10:33: error: 'ConstructGSWithSO' takes a shader and either one declaration, or four and the rasterised stream
//    10 | GeometryShader no_declaration = ConstructGSWithSO(CompileShader(gs_4_0, shade()));
//       |                                 ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// initialisers.hlsl:11:77: error: a stream's declaration is a string, or NULL
//    11 | GeometryShader numbered = ConstructGSWithSO(CompileShader(gs_4_0, shade()), 3);
//       |                                                                             ^
// initialisers.hlsl:14:26: error: only a global can be initialised with effect syntax
//    14 |   SamplerState nearest = sampler_state { Filter = POINT; };
//       |                          ^~~~~~~~~~~~~
// initialisers.hlsl:15:9: error: only a global can have annotations
//    15 |   float local <int order = 1;>;
//       |         ^~~~~
