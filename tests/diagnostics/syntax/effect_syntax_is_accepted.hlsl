texture picture < string file = "a.png"; bool wide = 2 > 1; >;
sampler nearest = sampler_state { Texture = <picture>; MinFilter = Point; MaxAnisotropy = 2 * 4; };
BlendState blends[2] { { BlendEnable[0] = true; }, { BlendEnable[0] = false; } };
float4 main() : SV_Target { return 0; }
technique Draw < int order = 1; > { pass First { PixelShader = compile ps_3_0 main(); } }
technique11 { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }
technique Skipped { this is not even effect syntax }
// ---- expected ----
// compiles
