float4 main() : SV_Target {
  if (true) {
  return 0;
}
// ---- expected ----
// unclosed_body.hlsl:4:1: error: expected '}' before the end of the file
//     4 | }
//       | ^
// unclosed_body.hlsl:1:27: note: this '{' is never closed
//     1 | float4 main() : SV_Target {
//       |                           ^
