// FXC and glslang lack these warnings, so -WX must not make them errors.
// flags: -T ps_5_0 -WX
float gamma = 2.2;
Texture2D albedo : register(u0);
float4 main(float4 colour : COLOR) : SV_Target {
  if (colour.a = 1) colour = float4(gamma);
  return colour;
}
// ---- expected ----
// other_dialects.hlsl:6:16: warning: this condition is an assignment; compare with '==', or add parentheses if it is meant [-Wparentheses]
//     6 |   if (colour.a = 1) colour = float4(gamma);
//       |                ^
//   fix |   if (colour.a == 1) colour = float4(gamma);
// compiles
