float4 main() : SV_Target {
  if (true) {
  return 0;
}
// ---- expected ----
// unclosed_body.hlsl:1:27: error: this '{' is never closed
//     1 | float4 main() : SV_Target {
//       |                           ^
