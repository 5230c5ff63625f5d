struct Pair { float x; } pair = {1};
float4 main(float x : X, nointerpolation int i : I) : SV_Target {
  float3 grey = float4(x).xyz;
  if (i = i & 3) x = mod(x, 2);
#line 50
  x = saturat(x);
  return x;
}
// ---- expected ----
// careful_fixes.hlsl:1:26: warning: 'pair' is a uniform, which the application sets, so its initialiser is ignored; should it be 'static'? [-Wignored-initializer]
//     1 | struct Pair { float x; } pair = {1};
//       |                          ^~~~
// careful_fixes.hlsl:3:17: error: 'float4' needs 4 components, but 1 is given
//     3 |   float3 grey = float4(x).xyz;
//       |                 ^~~~~~~~~
//   fix |   float3 grey = ((float4)(x)).xyz;
// careful_fixes.hlsl:4:9: warning: this condition is an assignment; compare with '==', or add parentheses if it is meant [-Wparentheses]
//     4 |   if (i = i & 3) x = mod(x, 2);
//       |         ^
//   fix |   if (i == (i & 3)) x = mod(x, 2);
// careful_fixes.hlsl:4:22: error: unknown name 'mod'; did you mean 'modf'?
//     4 |   if (i = i & 3) x = mod(x, 2);
//       |                      ^~~
// careful_fixes.hlsl:50:7: error: unknown name 'saturat'; did you mean 'saturate'?
//    50 |   x = saturat(x);
//       |       ^~~~~~~
