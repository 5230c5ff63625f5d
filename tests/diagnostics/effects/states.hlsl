// flags: -T fx_4_0
Texture2D picture;
SamplerState smooth { Filter = MIN_MAG_MIP_LINAER; AdressU = Wrap; AddressV = Sideways; };
BlendState additive { BlendEnable[8] = true; SrcBlend[1] = One; };
float4 shade(uniform float gain) : SV_Target { return gain; }
technique10 Draw < int order; int order = 2; > {
  pass {
    SetPixelShader(CompileShader(ps_4_0, shade()));
    SetVertexShader(CompileShader(xs_4_0, shade(1)));
    SetRasterizerState(additive);
    SetBlendState(additive);
  }
}
// ---- expected ----
// states.hlsl:3:32: error: 'MIN_MAG_MIP_LINAER' is not a value of this state; did you mean 'MIN_MAG_MIP_LINEAR'?
//     3 | SamplerState smooth { Filter = MIN_MAG_MIP_LINAER; AdressU = Wrap; AddressV = Sideways; };
//       |                                ^~~~~~~~~~~~~~~~~~
// states.hlsl:3:52: error: there is no state 'AdressU' here; did you mean 'AddressU'?
//     3 | SamplerState smooth { Filter = MIN_MAG_MIP_LINAER; AdressU = Wrap; AddressV = Sideways; };
//       |                                                    ^~~~~~~
// states.hlsl:3:79: error: 'Sideways' is not a value of this state, which takes WRAP, MIRROR, CLAMP, BORDER, MIRROR_ONCE
//     3 | SamplerState smooth { Filter = MIN_MAG_MIP_LINAER; AdressU = Wrap; AddressV = Sideways; };
//       |                                                                               ^~~~~~~~
// states.hlsl:4:35: error: 'BlendEnable' has indices 0 to 7
//     4 | BlendState additive { BlendEnable[8] = true; SrcBlend[1] = One; };
//       |                                   ^
// states.hlsl:4:55: error: 'SrcBlend' takes no index under this profile
//     4 | BlendState additive { BlendEnable[8] = true; SrcBlend[1] = One; };
//       |                                                       ^
// states.hlsl:6:24: error: annotation 'order' needs a constant value
//     6 | technique10 Draw < int order; int order = 2; > {
//       |                        ^~~~~
// states.hlsl:6:35: error: there is already an annotation named 'order'
//     6 | technique10 Draw < int order; int order = 2; > {
//       |                                   ^~~~~
// states.hlsl:8:42: error: 'shade' does not have 0 'uniform' parameters for these arguments
//     8 |     SetPixelShader(CompileShader(ps_4_0, shade()));
//       |                                          ^~~~~~~
// states.hlsl:9:35: error: 'xs_4_0' is not a shader profile
//     9 |     SetVertexShader(CompileShader(xs_4_0, shade(1)));
//       |                                   ^~~~~~
// states.hlsl:10:24: error: 'additive' is the wrong kind of object for this state
//    10 |     SetRasterizerState(additive);
//       |                        ^~~~~~~~
// states.hlsl:11:5: error: 'SetBlendState' takes 3 arguments
//    11 |     SetBlendState(additive);
//       |     ^~~~~~~~~~~~~
