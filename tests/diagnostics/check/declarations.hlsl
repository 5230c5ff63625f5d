struct Later;
struct Fields {
  float a = 1;
  float b : 3;
  uint c : 40;
  Later later;
  operator float() { return a; }
  void operator+=(Fields other) {}
};
float twice(float x) { return x; }
float twice(float x) { return x; }
int twice(float x);
float open[];
row_major float4 not_a_matrix;
Texture2D<Fields> wrong_texel : register(x0);
int16_t small;
float4 main() : SV_Target8 {
  int x;
  float x;
  break;
  switch (x) { case 1: case 1: default: default: break; }
  return;
}
// ---- expected ----
// declarations.hlsl:3:13: error: a field cannot have an initialiser
//     3 |   float a = 1;
//       |             ^
// declarations.hlsl:4:9: error: a bit-field is a field of integer or enum type
//     4 |   float b : 3;
//       |         ^
// declarations.hlsl:5:12: error: a bit-field of 'uint' is 1 to 32 bits wide
//     5 |   uint c : 40;
//       |            ^~
// declarations.hlsl:6:9: error: 'Later' is used here before it is fully defined
//     6 |   Later later;
//       |         ^~~~~
// declarations.hlsl:7:3: error: HLSL has no conversion operators; write a method with a name
//     7 |   operator float() { return a; }
//       |   ^~~~~~~~
// declarations.hlsl:8:8: error: '+=' cannot be overloaded, since HLSL has no references
//     8 |   void operator+=(Fields other) {}
//       |        ^~~~~~~~
// declarations.hlsl:11:7: error: 'twice' is already defined
//    11 | float twice(float x) { return x; }
//       |       ^~~~~
// declarations.hlsl:10:7: note: the earlier definition
//    10 | float twice(float x) { return x; }
//       |       ^~~~~
// declarations.hlsl:12:5: error: 'twice' differs from an earlier declaration only in its return type
//    12 | int twice(float x);
//       |     ^~~~~
// declarations.hlsl:10:7: note: the earlier declaration
//    10 | float twice(float x) { return x; }
//       |       ^~~~~
// declarations.hlsl:13:7: error: array 'open' needs a size or an initialiser
//    13 | float open[];
//       |       ^~~~
// declarations.hlsl:14:1: error: only a matrix can be row_major or column_major, and 'float4' is none
//    14 | row_major float4 not_a_matrix;
//       | ^~~~~~~~~~~~~~~~
// declarations.hlsl:15:1: error: 'Texture2D' holds scalars or vectors, not 'Fields'
//    15 | Texture2D<Fields> wrong_texel : register(x0);
//       | ^~~~~~~~~
// declarations.hlsl:15:42: error: a register is one of the letters b, c, s, t and u and then a number, as in 't0'
//    15 | Texture2D<Fields> wrong_texel : register(x0);
//       |                                          ^~
// declarations.hlsl:16:1: error: 'int16_t' needs -enable-16bit-types
//    16 | int16_t small;
//       | ^~~~~~~
// declarations.hlsl:17:17: error: the render targets are SV_Target0 to SV_Target7
//    17 | float4 main() : SV_Target8 {
//       |                 ^~~~~~~~~~
// declarations.hlsl:19:9: error: 'x' is already declared in this scope
//    19 |   float x;
//       |         ^
// declarations.hlsl:18:7: note: the earlier declaration
//    18 |   int x;
//       |       ^
// declarations.hlsl:20:3: error: 'break' is outside any loop or switch
//    20 |   break;
//       |   ^~~~~
// declarations.hlsl:21:29: error: this switch already has a case 1
//    21 |   switch (x) { case 1: case 1: default: default: break; }
//       |                             ^
// declarations.hlsl:21:41: error: this switch already has a default
//    21 |   switch (x) { case 1: case 1: default: default: break; }
//       |                                         ^~~~~~~
// declarations.hlsl:22:3: error: 'main' must return a 'float4'
//    22 |   return;
//       |   ^~~~~~
