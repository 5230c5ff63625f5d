// flags: -T ps_6_0
// flags: -T ps_6_0 -Wno-return-type -Wno-conversion -Wno-uninitialized
float half_done(float x) {
  if (x > 0) return x;
}
float endless(float x) {
  while (true) {
    if (x++ > 4) return x;
  }
}
float4 main(float4 v : V, int2 bits : B) : SV_Target {
  float3 cut = v;
  float narrow = asdouble(bits.x, bits.y);
  float unset;
  return half_done(unset) + endless(narrow) + cut.x;
}
// ---- expected ----
// with -T ps_6_0
// warnings.hlsl:5:1: error: 'half_done' can reach its end without returning a value [-Wreturn-type]
//     5 | }
//       | ^
// warnings.hlsl:12:16: warning: 'float4' is cut short to 'float3'; swizzle or cast it to say so [-Wconversion]
//    12 |   float3 cut = v;
//       |                ^
// warnings.hlsl:13:18: warning: 'double' is narrowed to 'float', which may lose data [-Wconversion]
//    13 |   float narrow = asdouble(bits.x, bits.y);
//       |                  ^~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_0 -Wno-return-type -Wno-conversion -Wno-uninitialized
// compiles
