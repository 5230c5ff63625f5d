// Each shader of an effect follows its own model.
// flags: -T fx_2_0 -D MODEL=ps_1_4
// has: FAbs
// has 2: NClamp
// flags: -T fx_2_0 -D MODEL=ps_3_0
// has: FAbs
// has: Centroid
// lacks: NClamp
// flags: -T fx_2_0 -D MODEL=ps_4_0_level_9_1
// lacks: FAbs
// lacks: Centroid
float4 shade(float4 tint : COLOR0) : COLOR { return sqrt(tint); }
technique Only { pass { PixelShader = compile MODEL shade(); } }
