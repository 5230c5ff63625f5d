// flags: -T ps_6_0 -HV 2016 -D OUTSIDE
// flags: --compat=glslang -V -D -S frag -e main
#include "Older_Forms.hlsli"
float4 main() : SV_Target {
#ifdef OUTSIDE
  return kWeights[2];
#endif
}
// ---- expected ----
// with -T ps_6_0 -HV 2016 -D OUTSIDE
// older_forms.hlsl:3:10: warning: 'Older_Forms.hlsli' is in another letter case than the file 'older_forms.hlsli'; other tools may not find it [-Wnonportable-include-path]
//     3 | #include "Older_Forms.hlsli"
//       |          ^~~~~~~~~~~~~~~~~~~
// older_forms.hlsl:6:19: warning: index 2 is outside 'float[2]' [-Warray-bounds]
//     6 |   return kWeights[2];
//       |                   ^
// compiles
// with --compat=glslang -V -D -S frag -e main
// older_forms.hlsl:3:10: warning: 'Older_Forms.hlsli' is in another letter case than the file 'older_forms.hlsli'; other tools may not find it [-Wnonportable-include-path]
//     3 | #include "Older_Forms.hlsli"
//       |          ^~~~~~~~~~~~~~~~~~~
// older_forms.hlsl:8:1: warning: 'main' can reach its end without returning a value [-Wmissing-return]
//     8 | }
//       | ^
// compiles
