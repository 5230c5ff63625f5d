// flags: -T fx_5_0
struct Settings { float scale; };
Settings settings;
BlendState blending;
BlendState choices[2];
static float calls;
float count() { return ++calls; }
RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = count(); };

technique11 Values {
  pass { SetBlendState(blending[0], float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(choices[2], float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(choices, float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(1 + 2, float4(0, 0, 0, 0), 0); }
  pass { OMSetRenderTargets(NULL); }
}
// ---- expected ----
// state_values.hlsl:8:38: error: this state takes a number, not 'Settings'
//     8 | RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = count(); };
//       |                                      ^~~~~~~~
// state_values.hlsl:8:71: error: a state's value cannot call functions or change variables
//     8 | RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = count(); };
//       |                                                                       ^~~~~~~
// state_values.hlsl:11:24: error: this is not an array
//    11 |   pass { SetBlendState(blending[0], float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~~~~~~~
// state_values.hlsl:12:32: error: this index is outside 'BlendState[2]'
//    12 |   pass { SetBlendState(choices[2], float4(0, 0, 0, 0), 0); }
//       |                                ^
// state_values.hlsl:13:24: error: this state takes one object, not an array
//    13 |   pass { SetBlendState(choices, float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~~~
// state_values.hlsl:14:24: error: this state takes the name of an object, or NULL
//    14 |   pass { SetBlendState(1 + 2, float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~
// state_values.hlsl:15:10: error: 'OMSetRenderTargets' takes up to 8 targets and then a depth buffer
//    15 |   pass { OMSetRenderTargets(NULL); }
//       |          ^~~~~~~~~~~~~~~~~~
