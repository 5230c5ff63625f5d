// Only the first error is reported, since the rest would follow from it.
float4 main() : SV_Target
  float a = 1;
  a += 2;
  return a;
}
// ---- expected ----
// unpaired_braces.hlsl:2:17: error: expected '{' after 'SV_Target'
//     2 | float4 main() : SV_Target
//       |                 ^~~~~~~~~
//   fix | float4 main() : SV_Target {
