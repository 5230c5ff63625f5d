struct { float unreachable; };
cbuffer { float unnamed; }
float float4;
typedef float Length;
float Length;
[[vk::binding(-1)]] Texture2D albedo;
enum Mode { Off, On };
void fade(float amount = 1);
void fade(float amount = 1) {}
void measure(out float size) { size = 1; }
[RootSignature(Missing)]
void main(float2 uv : UV, nointerpolation int layer : LAYER) {
  float new = 1;
  int unsigned count = albedo[layer].x;
  bool is_set = layer;
  is_set *= 2;
  switch ((Mode)layer) { case 0: break; default: break; }
  for (int i = 0; i < 2; ++i) { int i = 0; { int i = 1; } }
  measure(uv);
  float near = 1,
  float far = 2;
  stray
  uv.x = 1;
}
// ---- expected ----
// as_strict_as_dxc.hlsl:1:1: error: this struct needs a name, or a variable to declare
//     1 | struct { float unreachable; };
//       | ^~~~~~
// as_strict_as_dxc.hlsl:2:1: error: a cbuffer needs a name, and cannot be an array
//     2 | cbuffer { float unnamed; }
//       | ^~~~~~~
// as_strict_as_dxc.hlsl:3:7: error: 'float4' is a built-in type, so a global cannot have that name
//     3 | float float4;
//       |       ^~~~~~
// as_strict_as_dxc.hlsl:5:7: error: 'Length' is already declared in this scope
//     5 | float Length;
//       |       ^~~~~~
// as_strict_as_dxc.hlsl:4:15: note: the earlier declaration
//     4 | typedef float Length;
//       |               ^~~~~~
// as_strict_as_dxc.hlsl:6:7: warning: [[vk::binding]] takes no negative number, so this wraps around [-Wattribute-type]
//     6 | [[vk::binding(-1)]] Texture2D albedo;
//       |       ^~~~~~~
// as_strict_as_dxc.hlsl:9:17: error: this parameter already has a default argument
//     9 | void fade(float amount = 1) {}
//       |                 ^~~~~~
// as_strict_as_dxc.hlsl:8:6: note: the earlier declaration
//     8 | void fade(float amount = 1);
//       |      ^~~~
// as_strict_as_dxc.hlsl:11:16: error: unknown name 'Missing'
//    11 | [RootSignature(Missing)]
//       |                ^~~~~~~
// as_strict_as_dxc.hlsl:13:9: error: 'new' is a keyword, and cannot be a name
//    13 |   float new = 1;
//       |         ^~~
// as_strict_as_dxc.hlsl:14:31: error: a 'Texture2D<float4>' is indexed by 2 coordinates, not by a 'int'
//    14 |   int unsigned count = albedo[layer].x;
//       |                               ^~~~~
// as_strict_as_dxc.hlsl:16:10: error: '*=' cannot be applied to 'bool' and 'literal int'
//    16 |   is_set *= 2;
//       |          ^~
// as_strict_as_dxc.hlsl:17:31: error: cannot convert 'literal int' to 'Mode' without a cast
//    17 |   switch ((Mode)layer) { case 0: break; default: break; }
//       |                               ^
// as_strict_as_dxc.hlsl:18:37: error: 'i' is already declared in this scope
//    18 |   for (int i = 0; i < 2; ++i) { int i = 0; { int i = 1; } }
//       |                                     ^
// as_strict_as_dxc.hlsl:18:12: note: the earlier declaration
//    18 |   for (int i = 0; i < 2; ++i) { int i = 0; { int i = 1; } }
//       |            ^
// as_strict_as_dxc.hlsl:19:11: error: a 'float2' cannot receive the result of a 'float' parameter; pass the lanes that are meant
//    19 |   measure(uv);
//       |           ^~
// as_strict_as_dxc.hlsl:20:17: error: expected ';', found ','
//    20 |   float near = 1,
//       |                 ^
//   fix |   float near = 1;
// as_strict_as_dxc.hlsl:22:3: error: expected ';' after 'stray'
//    22 |   stray
//       |   ^~~~~
//   fix |   stray;
// as_strict_as_dxc.hlsl:22:3: error: unknown name 'stray'
//    22 |   stray
//       |   ^~~~~
