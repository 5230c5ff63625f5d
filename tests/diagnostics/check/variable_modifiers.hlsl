out float written;
inline float inlined;
static uniform float both;
[[vk::ext_builtin_input(15)]] const float4 not_static;
[[vk::ext_builtin_input(15)]] static float4 not_const;
void nothing;
globallycoherent Texture2D read_only;
[[vk::binding(1)]] static float bound;
[[vk::constant_id(1)]] static const int fixed = 1;
struct Pipeline { BlendState blend; };
static Pipeline pipeline;
void main() {
  groupshared float local;
  string text;
}
// ---- expected ----
// variable_modifiers.hlsl:1:11: error: only a parameter can be 'in' or 'out'
//     1 | out float written;
//       |           ^~~~~~~
// variable_modifiers.hlsl:2:14: error: only a function can be 'inline' or 'export'
//     2 | inline float inlined;
//       |              ^~~~~~~
// variable_modifiers.hlsl:3:22: error: a static cannot be 'extern' or 'uniform'
//     3 | static uniform float both;
//       |                      ^~~~
// variable_modifiers.hlsl:4:44: error: a built-in variable must be static
//     4 | [[vk::ext_builtin_input(15)]] const float4 not_static;
//       |                                            ^~~~~~~~~~
// variable_modifiers.hlsl:5:45: error: a built-in input must be const
//     5 | [[vk::ext_builtin_input(15)]] static float4 not_const;
//       |                                             ^~~~~~~~~
// variable_modifiers.hlsl:6:6: error: a variable cannot be void
//     6 | void nothing;
//       |      ^~~~~~~
// variable_modifiers.hlsl:7:28: error: only a writable resource can be 'globallycoherent'
//     7 | globallycoherent Texture2D read_only;
//       |                            ^~~~~~~~~
// variable_modifiers.hlsl:8:33: error: only a resource or a cbuffer can have a binding
//     8 | [[vk::binding(1)]] static float bound;
//       |                                 ^~~~~
// variable_modifiers.hlsl:9:41: error: a specialisation constant or push constant cannot be static
//     9 | [[vk::constant_id(1)]] static const int fixed = 1;
//       |                                         ^~~~~
// variable_modifiers.hlsl:11:17: error: a struct that holds an effect's object cannot be a variable
//    11 | static Pipeline pipeline;
//       |                 ^~~~~~~~
// variable_modifiers.hlsl:13:21: error: only a global can be 'groupshared', 'extern', 'uniform' or 'shared'
//    13 |   groupshared float local;
//       |                     ^~~~~
// variable_modifiers.hlsl:14:10: error: only a global can be a string
//    14 |   string text;
//       |          ^~~~
