// flags: -T fx_5_0
struct Settings { float scale; };
Settings settings;
BlendState blending;
BlendState choices[2];
static float calls;
RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = ++calls; };

technique11 Values {
  pass { SetBlendState(blending[0], float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(choices[2], float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(choices, float4(0, 0, 0, 0), 0); }
  pass { SetBlendState(1 + 2, float4(0, 0, 0, 0), 0); }
  pass { OMSetRenderTargets(NULL); }
}
// ---- expected ----
// state_values.hlsl:7:38: error: this state takes a number, not 'Settings'
//     7 | RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = ++calls; };
//       |                                      ^~~~~~~~
// state_values.hlsl:7:71: error: a state's value cannot change variables
//     7 | RasterizerState biased { DepthBias = settings; SlopeScaledDepthBias = ++calls; };
//       |                                                                       ^~~~~~~
// state_values.hlsl:10:24: error: this is not an array
//    10 |   pass { SetBlendState(blending[0], float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~~~~~~~
// state_values.hlsl:11:32: error: this index is outside 'BlendState[2]'
//    11 |   pass { SetBlendState(choices[2], float4(0, 0, 0, 0), 0); }
//       |                                ^
// state_values.hlsl:12:24: error: this state takes one object, not an array
//    12 |   pass { SetBlendState(choices, float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~~~
// state_values.hlsl:13:24: error: this state takes the name of an object, or NULL
//    13 |   pass { SetBlendState(1 + 2, float4(0, 0, 0, 0), 0); }
//       |                        ^~~~~
// state_values.hlsl:14:10: error: 'OMSetRenderTargets' takes up to 8 targets and then a depth buffer
//    14 |   pass { OMSetRenderTargets(NULL); }
//       |          ^~~~~~~~~~~~~~~~~~
