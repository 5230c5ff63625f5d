// A tiled floor, and a lantern's glow added over it, in two passes.
//   hlslc -T fx_2_0 lantern.fx -Fo out/lantern.json

static const int kQuality = 2;

float Tiling < string UIName = "Tiles across"; float UIMax = 16; > = 4;
float2 LanternPosition : LIGHTPOSITION = {0.625, 0.375};
float3 LanternColour = {1.0, 0.6, 0.2};
int Reach = 1;  // chooses the glow's shader

texture Tiles;

sampler2D TileSampler = sampler_state {
  Texture = <Tiles>;
  MinFilter = Point;
  MagFilter = Point;
  AddressU = Wrap;
  AddressV = Wrap;
  MaxAnisotropy = 2 * kQuality;
};

struct Surface {
  float4 position : POSITION;
  float2 uv : TEXCOORD0;
};

Surface place(float2 corner : POSITION) {
  Surface surface = {float4(corner, 0, 1), 0.5 * corner + 0.5};
  return surface;
}

float4 floor_colour(Surface surface) : COLOR {
  return float4(0.5 * tex2D(TileSampler, Tiling * surface.uv).rgb, 1);
}

float4 glow(float2 uv : TEXCOORD0, uniform float radius) : COLOR {
  return float4(LanternColour, 1 - distance(uv, LanternPosition) / radius);
}

PixelShader Glows[2] = {compile ps_2_0 glow(0.25), compile ps_2_0 glow(0.5)};

technique Lantern {
  pass Floor {
    CullMode = None;
    VertexShader = compile vs_2_0 place();
    PixelShader = compile ps_2_0 floor_colour();
  }
  pass Glow {
    CullMode = None;
    AlphaBlendEnable = true;
    SrcBlend = SrcAlpha;
    DestBlend = One;
    // Past its radius the glow's alpha is negative, and would darken the floor.
    AlphaTestEnable = true;
    AlphaFunc = Greater;
    AlphaRef = 0;
    VertexShader = compile vs_2_0 place();
    PixelShader = (Glows[Reach]);
  }
}
