const float gamma = 2.2;
cbuffer Material { float4 tint = 1; };
groupshared uint count = 0;
cbuffer Placed { float4 colour : packoffset(c0); float roughness; };
cbuffer Twice { float4 moved : packoffset(c0) : packoffset(c1); };
globallycoherent RWBuffer<float> progress;
void publish(RWBuffer<float> target) { target[0] = 1; }
static static float twice;
float;
SamplerState point_clamp { Filter = MIN_MAG_MIP_POINT; };
void shade(centroid sample float2 uv, noperspective noperspective float depth) {}
void main() { publish(progress); }
// ---- expected ----
// declarations.hlsl:1:13: warning: 'gamma' is a uniform, which the application sets, so its initialiser is ignored; should it be 'static'? [-Wignored-initializer]
//     1 | const float gamma = 2.2;
//       |             ^~~~~
//   fix | static const float gamma = 2.2;
// declarations.hlsl:2:27: warning: 'tint' is a uniform, which the application sets, so its initialiser is ignored [-Wignored-initializer]
//     2 | cbuffer Material { float4 tint = 1; };
//       |                           ^~~~
// declarations.hlsl:3:26: warning: groupshared memory starts undefined, so the initialiser of 'count' is ignored [-Wignored-initializer]
//     3 | groupshared uint count = 0;
//       |                          ^
// declarations.hlsl:4:56: warning: 'roughness' has no packoffset, though other members of its buffer have [-Wmixed-packoffset]
//     4 | cbuffer Placed { float4 colour : packoffset(c0); float roughness; };
//       |                                                        ^~~~~~~~~
// declarations.hlsl:5:49: warning: this packoffset replaces the one before it [-Wpackoffset-override]
//     5 | cbuffer Twice { float4 moved : packoffset(c0) : packoffset(c1); };
//       |                                                 ^~~~~~~~~~
// declarations.hlsl:8:8: warning: 'static' is written twice [-Wduplicate-decl-specifier]
//     8 | static static float twice;
//       |        ^~~~~~
//   fix | static float twice;
// declarations.hlsl:9:1: warning: this declares nothing [-Wmissing-declarations]
//     9 | float;
//       | ^~~~~
// declarations.hlsl:10:14: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//    10 | SamplerState point_clamp { Filter = MIN_MAG_MIP_POINT; };
//       |              ^~~~~~~~~~~
// declarations.hlsl:11:12: warning: 'sample' overrides 'centroid' [-Wspecifier-override]
//    11 | void shade(centroid sample float2 uv, noperspective noperspective float depth) {}
//       |            ^~~~~~~~~~~~~~~~~~~~~~
// declarations.hlsl:11:53: warning: 'noperspective' is written twice [-Wignored-attributes]
//    11 | void shade(centroid sample float2 uv, noperspective noperspective float depth) {}
//       |                                                     ^~~~~~~~~~~~~
//   fix | void shade(centroid sample float2 uv, noperspective float depth) {}
// declarations.hlsl:12:23: warning: this copy of the resource drops 'globallycoherent' [-Wconversion]
//    12 | void main() { publish(progress); }
//       |                       ^~~~~~~~
// compiles
