// Indentation shows where each missing brace belongs, so the mistakes after it are found too.
struct Light {
  float reach;
;
static const float kWeights[] = {1, 2;
float first(float x) {
  if (x > 0) {
    x = absent_one;
  return x;
}
float second(float x,
             float y) {
  return x + absent_two;

float third(float x) { return x;
struct Probe {
  float radius;
}
float4 main() : SV_Target { return first(1) + second(1, 2) + third(kWeights[1]) + absent_three; }
// ---- expected ----
// mended_braces.hlsl:4:1: error: expected '}' before ';'
//     4 | ;
//       | ^
// mended_braces.hlsl:2:14: note: this '{' is never closed
//     2 | struct Light {
//       |              ^
// mended_braces.hlsl:5:38: error: expected '}' before ';'
//     5 | static const float kWeights[] = {1, 2;
//       |                                      ^
// mended_braces.hlsl:5:33: note: this '{' is never closed
//     5 | static const float kWeights[] = {1, 2;
//       |                                 ^
// mended_braces.hlsl:8:9: error: unknown name 'absent_one'
//     8 |     x = absent_one;
//       |         ^~~~~~~~~~
// mended_braces.hlsl:9:3: error: expected '}' before 'return'
//     9 |   return x;
//       |   ^~~~~~
// mended_braces.hlsl:7:14: note: this '{' is never closed
//     7 |   if (x > 0) {
//       |              ^
// mended_braces.hlsl:13:14: error: unknown name 'absent_two'
//    13 |   return x + absent_two;
//       |              ^~~~~~~~~~
// mended_braces.hlsl:15:1: error: expected '}' before 'float'
//    15 | float third(float x) { return x;
//       | ^~~~~
// mended_braces.hlsl:12:23: note: this '{' is never closed
//    12 |              float y) {
//       |                       ^
// mended_braces.hlsl:16:1: error: expected '}' before 'struct'
//    16 | struct Probe {
//       | ^~~~~~
// mended_braces.hlsl:15:22: note: this '{' is never closed
//    15 | float third(float x) { return x;
//       |                      ^
// mended_braces.hlsl:18:1: error: expected ';' after '}'
//    18 | }
//       | ^
//   fix | };
// mended_braces.hlsl:19:83: error: unknown name 'absent_three'
//    19 | float4 main() : SV_Target { return first(1) + second(1, 2) + third(kWeights[1]) + absent_three; }
//       |                                                                                   ^~~~~~~~~~~~
