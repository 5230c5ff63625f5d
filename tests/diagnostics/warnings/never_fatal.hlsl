// DXC warns of these, but -WX does not stop it.
// flags: -T ps_6_0 -WX
const float gamma = 2.2;
groupshared uint count = 0;
float4 main(nointerpolation uint2 w : W) : SV_Target {
  float pair[2] = {1, 2};
  if (false) return pair[2];
  return (w << w.x + 1).xyxy;
}
// ---- expected ----
// never_fatal.hlsl:3:13: warning: 'gamma' is a uniform, which the application sets, so its initialiser is ignored; should it be 'static'? [-Wignored-initializer]
//     3 | const float gamma = 2.2;
//       |             ^~~~~
//   fix | static const float gamma = 2.2;
// never_fatal.hlsl:4:26: warning: groupshared memory starts undefined, so the initialiser of 'count' is ignored [-Wignored-initializer]
//     4 | groupshared uint count = 0;
//       |                          ^
// never_fatal.hlsl:7:26: warning: index 2 is outside 'float[2]' [-Warray-bounds]
//     7 |   if (false) return pair[2];
//       |                          ^
// compiles
