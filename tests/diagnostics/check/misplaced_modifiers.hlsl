nointerpolation float flat_global;
typedef uniform float Uniform;
struct Light { const float reach; triangle float corner; static float f() const { return 1; } };
uniform void uniform_function() {}
void contradictory(nointerpolation centroid float a, point line float b[2], inout out float c) {}
void repeated(float x, float x);
void main() {
  linear float local = 0;
  [loop] [unroll] for (int i = 0; i < 2; ++i) {}
  [earlydepthstencil] if (local > 0) {}
}
// ---- expected ----
// misplaced_modifiers.hlsl:1:1: error: 'nointerpolation' cannot be put on a global variable
//     1 | nointerpolation float flat_global;
//       | ^~~~~~~~~~~~~~~~~~~~~
// misplaced_modifiers.hlsl:2:1: error: 'uniform' cannot be put on a typedef
//     2 | typedef uniform float Uniform;
//       | ^~~~~~~~~~~~~~~~~~~~~
// misplaced_modifiers.hlsl:3:16: error: 'const' cannot be put on a field
//     3 | struct Light { const float reach; triangle float corner; static float f() const { return 1; } };
//       |                ^~~~~~~~~~~
// misplaced_modifiers.hlsl:3:35: error: 'triangle' cannot be put on a field
//     3 | struct Light { const float reach; triangle float corner; static float f() const { return 1; } };
//       |                                   ^~~~~~~~~~~~~~
// misplaced_modifiers.hlsl:3:71: error: only a method that is not static can be 'const'
//     3 | struct Light { const float reach; triangle float corner; static float f() const { return 1; } };
//       |                                                                       ^
// misplaced_modifiers.hlsl:4:1: error: 'uniform' cannot be put on a function
//     4 | uniform void uniform_function() {}
//       | ^~~~~~~~~~~~
// misplaced_modifiers.hlsl:5:20: error: 'nointerpolation' and 'centroid' cannot be used together
//     5 | void contradictory(nointerpolation centroid float a, point line float b[2], inout out float c) {}
//       |                    ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// misplaced_modifiers.hlsl:5:54: error: 'point' and 'line' cannot be used together
//     5 | void contradictory(nointerpolation centroid float a, point line float b[2], inout out float c) {}
//       |                                                      ^~~~~~~~~~~~~~~~
// misplaced_modifiers.hlsl:5:83: error: 'out' repeats this parameter's direction
//     5 | void contradictory(nointerpolation centroid float a, point line float b[2], inout out float c) {}
//       |                                                                                   ^~~
// misplaced_modifiers.hlsl:6:30: error: there is already a parameter named 'x'
//     6 | void repeated(float x, float x);
//       |                              ^
// misplaced_modifiers.hlsl:8:3: error: 'linear' cannot be put on a local variable
//     8 |   linear float local = 0;
//       |   ^~~~~~~~~~~~
// misplaced_modifiers.hlsl:9:4: error: [loop] contradicts [unroll]
//     9 |   [loop] [unroll] for (int i = 0; i < 2; ++i) {}
//       |    ^~~~
// misplaced_modifiers.hlsl:10:4: error: [earlydepthstencil] cannot be put on a statement
//    10 |   [earlydepthstencil] if (local > 0) {}
//       |    ^~~~~~~~~~~~~~~~~
