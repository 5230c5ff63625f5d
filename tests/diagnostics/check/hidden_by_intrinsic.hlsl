// flags: -T ps_6_0 -WX
// flags: -T ps_5_0
float saturate(float x) { return x; }
float4 main(float x : X) : SV_Target { return saturate(x); }
#if __HLSL_VERSION >= 2021
template <typename T> T abs(T x) { return x; }
float extended(float x) { return abs(x); }
#endif
// ---- expected ----
// with -T ps_6_0 -WX
// hidden_by_intrinsic.hlsl:4:47: warning: this calls the intrinsic 'saturate', as in DXC, and not your 'saturate' [-Wshadowed-by-intrinsic]
//     4 | float4 main(float x : X) : SV_Target { return saturate(x); }
//       |                                               ^~~~~~~~
// hidden_by_intrinsic.hlsl:3:7: note: rename this one to have it called
//     3 | float saturate(float x) { return x; }
//       |       ^~~~~~~~
// compiles
// with -T ps_5_0
// compiles
