float4 Tint < string UIName = "Tint"; > = {0, 1, 0, 0.6};
texture Cloth;
sampler ClothSampler = sampler_state { Texture = <Cloth>; MagFilter = Point; AddressU = Clamp; };

float4 place(float4 position : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return position; }
float4 cloth(float2 uv : TEXCOORD0) : COLOR { return tex2D(ClothSampler, uv); }
float4 veil() : COLOR { return Tint; }

technique Veiled {
  pass Cloth { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 cloth(); }
  pass Veil { AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = InvSrcAlpha; PixelShader = compile ps_2_0 veil(); }
}
