// Nothing shows where `second` ends, so only what comes before it is reported.
float first() { return absent_one; }
float second() {
return 1;
float4 main() : SV_Target {
return absent_two;
}
// ---- expected ----
// unindented_braces.hlsl:2:24: error: unknown name 'absent_one'
//     2 | float first() { return absent_one; }
//       |                        ^~~~~~~~~~
// unindented_braces.hlsl:7:1: error: expected '}' before the end of the file
//     7 | }
//       | ^
// unindented_braces.hlsl:3:16: note: this '{' is never closed
//     3 | float second() {
//       |                ^
