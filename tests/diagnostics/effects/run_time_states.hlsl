// flags: -T fx_2_0 -D ALPHA_TEST
// flags: -T fx_2_0 -D BITS
float level;
float4 shade() : COLOR { return 1; }
#if ALPHA_TEST
technique Cut { pass { AlphaTestEnable = true; AlphaFunc = int(level); PixelShader = compile ps_3_0 shade(); } }
#elif BITS
technique Bits { pass { StencilRef = countbits(uint(level)); } }
#endif
// ---- expected ----
// with -T fx_2_0 -D ALPHA_TEST
// run_time_states.hlsl:6:48: error: AlphaFunc is compiled into the pixel shader, so it must be a constant; use clip() to test against a parameter
//     6 | technique Cut { pass { AlphaTestEnable = true; AlphaFunc = int(level); PixelShader = compile ps_3_0 shade(); } }
//       |                                                ^~~~~~~~~
// with -T fx_2_0 -D BITS
// run_time_states.hlsl:8:25: error: a state can depend on parameters only through a short expression of arithmetic, comparisons and indexing
//     8 | technique Bits { pass { StencilRef = countbits(uint(level)); } }
//       |                         ^~~~~~~~~~
