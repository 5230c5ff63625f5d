float4 main() : SV_Target {
  float a = 1
  float b = (a + 2;
  float c = a * ;
  if (a > b) { int list[2] = {1 2}; }
  return a->b;
}
// ---- expected ----
// recovery.hlsl:2:13: error: expected ';' after '1'
//     2 |   float a = 1
//       |             ^
//   fix |   float a = 1;
// recovery.hlsl:3:19: error: expected ')' or ',', found ';'
//     3 |   float b = (a + 2;
//       |                   ^
// recovery.hlsl:4:17: error: expected an expression, found ';'
//     4 |   float c = a * ;
//       |                 ^
// recovery.hlsl:5:33: error: expected '}' or ',', found '2'
//     5 |   if (a > b) { int list[2] = {1 2}; }
//       |                                 ^
// recovery.hlsl:6:11: error: HLSL has no pointers; use '.' in place of '->'
//     6 |   return a->b;
//       |           ^~
//   fix |   return a.b;
