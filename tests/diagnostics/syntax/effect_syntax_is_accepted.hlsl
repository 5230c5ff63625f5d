texture picture < string file = "a.png"; bool wide = 2 > 1; >;
sampler nearest = sampler_state { Texture = <picture>; MinFilter = Point; MaxAnisotropy = 2 * 4; };
BlendState blends[2] { { BlendEnable[0] = true; }, { BlendEnable[0] = false; } };
float4 main() : SV_Target { return 0; }
technique Draw < int order = 1; > { pass First { PixelShader = compile ps_3_0 main(); } }
technique11 { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }
technique Skipped { this is not even effect syntax }
// ---- expected ----
// effect_syntax_is_accepted.hlsl:1:9: warning: an annotation is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     1 | texture picture < string file = "a.png"; bool wide = 2 > 1; >;
//       |         ^~~~~~~
// effect_syntax_is_accepted.hlsl:2:9: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     2 | sampler nearest = sampler_state { Texture = <picture>; MinFilter = Point; MaxAnisotropy = 2 * 4; };
//       |         ^~~~~~~
// effect_syntax_is_accepted.hlsl:3:12: warning: a state block is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     3 | BlendState blends[2] { { BlendEnable[0] = true; }, { BlendEnable[0] = false; } };
//       |            ^~~~~~
// effect_syntax_is_accepted.hlsl:5:1: warning: a technique is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     5 | technique Draw < int order = 1; > { pass First { PixelShader = compile ps_3_0 main(); } }
//       | ^~~~~~~~~
// effect_syntax_is_accepted.hlsl:6:1: warning: a technique is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     6 | technique11 { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }
//       | ^~~~~~~~~~~
// effect_syntax_is_accepted.hlsl:7:1: warning: a technique is effect syntax, which only an fx_ profile compiles [-Weffects-syntax]
//     7 | technique Skipped { this is not even effect syntax }
//       | ^~~~~~~~~
// compiles
