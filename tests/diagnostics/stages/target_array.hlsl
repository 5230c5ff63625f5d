void main(out float4 colours[2] : SV_Target7) { colours[0] = colours[1] = 0; }
// ---- expected ----
// target_array.hlsl:1:35: error: this array runs past the last render target, which is number 7
//     1 | void main(out float4 colours[2] : SV_Target7) { colours[0] = colours[1] = 0; }
//       |                                   ^~~~~~~~~~
