// Any state name passes under a shader's profile, but FXC still checks the values' types.
// flags: -T ps_4_0
// flags: -T ps_6_0
sampler loose { Anything = whatever + 1; };
sampler typed { First = missing(1); Second = float; Third[1 + 1] = 0; };
sampler pair[2] { { } };
float4 main() : SV_Target { return 0; }
// ---- expected ----
// with -T ps_4_0
// fxc_profile.hlsl:5:25: error: unknown name 'missing'
//     5 | sampler typed { First = missing(1); Second = float; Third[1 + 1] = 0; };
//       |                         ^~~~~~~
// fxc_profile.hlsl:5:46: error: a type is not a value
//     5 | sampler typed { First = missing(1); Second = float; Third[1 + 1] = 0; };
//       |                                              ^~~~~
// fxc_profile.hlsl:5:59: error: a state's index must be a plain number
//     5 | sampler typed { First = missing(1); Second = float; Third[1 + 1] = 0; };
//       |                                                           ^~~~~
// fxc_profile.hlsl:6:9: error: 'pair' needs 2 state blocks
//     6 | sampler pair[2] { { } };
//       |         ^~~~
// with -T ps_6_0
// fxc_profile.hlsl:4:9: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     4 | sampler loose { Anything = whatever + 1; };
//       |         ^~~~~
// fxc_profile.hlsl:5:9: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     5 | sampler typed { First = missing(1); Second = float; Third[1 + 1] = 0; };
//       |         ^~~~~
// fxc_profile.hlsl:6:9: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     6 | sampler pair[2] { { } };
//       |         ^~~~
// compiles
