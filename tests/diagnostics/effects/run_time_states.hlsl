// flags: -T fx_2_0
float level;
technique Bits { pass { StencilRef = countbits(uint(level)); } }
// ---- expected ----
// run_time_states.hlsl:3:25: error: a state can depend on parameters only through a short expression of arithmetic and mathematical functions
//     3 | technique Bits { pass { StencilRef = countbits(uint(level)); } }
//       |                         ^~~~~~~~~~
