// flags: -T ps_6_1 -E interpolated
// flags: -T ps_6_1 -E flag
// flags: -T ps_6_1 -E computed
// flags: -T ps_6_2 -enable-16bit-types -E narrow
float interpolated(float x : X) : SV_Target { return GetAttributeAtVertex(x, 1); }
float flag(nointerpolation bool x : X) : SV_Target { return GetAttributeAtVertex(x, 1); }
float computed(float x : X) : SV_Target { return EvaluateAttributeCentroid(sin(x)); }
float narrow(half x : X) : SV_Target { return EvaluateAttributeCentroid(x); }
// ---- expected ----
// with -T ps_6_1 -E interpolated
// attribute_evaluation.hlsl:5:54: error: GetAttributeAtVertex needs an input that is declared 'nointerpolation'
//     5 | float interpolated(float x : X) : SV_Target { return GetAttributeAtVertex(x, 1); }
//       |                                                      ^~~~~~~~~~~~~~~~~~~~
// with -T ps_6_1 -E flag
// attribute_evaluation.hlsl:6:33: error: a bool input cannot be 'nointerpolation' in a shader that calls GetAttributeAtVertex; declare it as a uint
//     6 | float flag(nointerpolation bool x : X) : SV_Target { return GetAttributeAtVertex(x, 1); }
//       |                                 ^
// with -T ps_6_1 -E computed
// attribute_evaluation.hlsl:7:50: error: the first argument must be an input of the pixel shader
//     7 | float computed(float x : X) : SV_Target { return EvaluateAttributeCentroid(sin(x)); }
//       |                                                  ^~~~~~~~~~~~~~~~~~~~~~~~~
// with -T ps_6_2 -enable-16bit-types -E narrow
// attribute_evaluation.hlsl:8:47: error: Vulkan evaluates only 32-bit inputs
//     8 | float narrow(half x : X) : SV_Target { return EvaluateAttributeCentroid(x); }
//       |                                               ^~~~~~~~~~~~~~~~~~~~~~~~~
