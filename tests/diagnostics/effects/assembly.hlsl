// flags: -T fx_2_0
// flags: -T ps_2_0
PixelShader white = asm {
  ps.1.1
  mov r0, 1-v0  ; a comment
};
technique Old { pass { VertexShader = asm { vs.1.1 mov oPos, v0 }; } }
float4 main() : COLOR { return 1; }
// ---- expected ----
// with -T fx_2_0
// assembly.hlsl:3:21: error: hlslc cannot compile a shader in assembly; write it in HLSL
//     3 | PixelShader white = asm {
//       |                     ^~~
// assembly.hlsl:7:39: error: hlslc cannot compile a shader in assembly; write it in HLSL
//     7 | technique Old { pass { VertexShader = asm { vs.1.1 mov oPos, v0 }; } }
//       |                                       ^~~
// with -T ps_2_0
// compiles
