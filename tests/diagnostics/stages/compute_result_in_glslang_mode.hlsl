// flags: --compat=glslc -x hlsl -fshader-stage=comp
[numthreads(1, 1, 1)]
float main(out int extra : EXTRA) { return extra = 1; }
// ---- expected ----
// compute_result_in_glslang_mode.hlsl:3:7: error: a compute shader has no outputs; write to a buffer or an image
//     3 | float main(out int extra : EXTRA) { return extra = 1; }
//       |       ^~~~
// compute_result_in_glslang_mode.hlsl:3:20: error: a compute shader has no outputs; write to a buffer or an image
//     3 | float main(out int extra : EXTRA) { return extra = 1; }
//       |                    ^~~~~
