// Only the first error is reported, since the rest would follow from it.
float4 main() : SV_Target
  float a = 1;
  a += 2;
  return a;
}
// ---- expected ----
// unpaired_braces.hlsl:3:3: error: expected '{' before 'float'
//     3 |   float a = 1;
//       |   ^~~~~
//   fix |   { float a = 1;
