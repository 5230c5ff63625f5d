// flags: -T ps_6_0 -E divergent -WX
// flags: -T ps_6_0 -E unhinted
// flags: -T ps_6_0 -E unhinted -Wdivergent-sample -WX
// flags: -T ps_6_0 -E unhinted -Wdivergent-sample -O0
// flags: -T ps_6_0 -E unhinted -Wno-error=divergent-sample
// flags: -T ps_6_0 -E unhinted -Werror=divergent-sample
// flags: -T ps_6_0 -E correct -Wdivergent-sample
// flags: -T ps_6_0 -E correct -Wdivergent-sample -O0
cbuffer Material { uint has_detail; };
Texture2D mask;
Texture2DArray layers;
StructuredBuffer<uint> tiles;
SamplerState trilinear;

float4 divergent(float2 uv : TEXCOORD0, float4 pixel : SV_Position) : SV_Target {
  float4 colour = mask.Sample(trilinear, uv);
  [branch] if (colour.a > 0.5) colour *= mask.Sample(trilinear, uv * 8);
  for (uint i = 0; i < uint(pixel.x) % 5; ++i) colour.x += ddx(colour.y * i);
  while (mask.Sample(trilinear, uv).x > 0.5) uv += 0.01;
  return colour + uv.x;
}

float4 unhinted(float2 uv : TEXCOORD0) : SV_Target {
  if (uv.x > 0.5) return 0;
  return mask.Sample(trilinear, uv * 8);
}

float4 correct(float2 uv : TEXCOORD0, nointerpolation float kind : KIND, float4 pixel : SV_Position) : SV_Target {
  float2 scaled = uv * 4;
  float4 colour = mask.Sample(trilinear, uv);
  [branch] if (has_detail) colour *= mask.Sample(trilinear, uv * 8);
  [branch] if (kind > 0) colour *= mask.Sample(trilinear, uv * 7);
  [branch] if (colour.a > 0.5) colour *= mask.Sample(trilinear, scaled.yx) * mask.SampleLevel(trilinear, uv * 3, 0);
  [branch] if (colour.b > 0.5) colour *= layers.Sample(trilinear, float3(scaled, colour.r * 4));
  [flatten] if (colour.g > 0.5) colour *= mask.Sample(trilinear, uv * 6);
  for (uint i = 0; i < tiles[uint(pixel.x) / 16]; ++i) colour += mask.Sample(trilinear, uv * i);
  clip(colour.a);
  return colour * ddx(colour.x);
}
// ---- expected ----
// with -T ps_6_0 -E divergent -WX
// derivatives.hlsl:17:47: warning: this sample's level is undefined, since neighbouring pixels may not compute its coordinates; use SampleGrad or SampleLevel [-Wdivergent-derivative]
//    17 |   [branch] if (colour.a > 0.5) colour *= mask.Sample(trilinear, uv * 8);
//       |                                               ^~~~~~
// derivatives.hlsl:17:12: note: this condition differs between pixels
//    17 |   [branch] if (colour.a > 0.5) colour *= mask.Sample(trilinear, uv * 8);
//       |            ^~
// derivatives.hlsl:18:60: warning: this derivative is undefined, since neighbouring pixels may not reach it [-Wdivergent-derivative]
//    18 |   for (uint i = 0; i < uint(pixel.x) % 5; ++i) colour.x += ddx(colour.y * i);
//       |                                                            ^~~
// derivatives.hlsl:18:22: note: this condition differs between pixels
//    18 |   for (uint i = 0; i < uint(pixel.x) % 5; ++i) colour.x += ddx(colour.y * i);
//       |                      ^
// derivatives.hlsl:19:15: warning: this sample's level is undefined, since neighbouring pixels may not compute its coordinates; use SampleGrad or SampleLevel [-Wdivergent-derivative]
//    19 |   while (mask.Sample(trilinear, uv).x > 0.5) uv += 0.01;
//       |               ^~~~~~
// derivatives.hlsl:19:39: note: this condition differs between pixels
//    19 |   while (mask.Sample(trilinear, uv).x > 0.5) uv += 0.01;
//       |                                       ^
// compiles
// with -T ps_6_0 -E unhinted
// compiles
// with -T ps_6_0 -E unhinted -Wdivergent-sample -WX
// derivatives.hlsl:25:15: warning: this sample needs the coordinates of neighbouring pixels, which may take another path; sample before the condition, or use SampleGrad [-Wdivergent-sample]
//    25 |   return mask.Sample(trilinear, uv * 8);
//       |               ^~~~~~
// derivatives.hlsl:24:3: note: this condition differs between pixels
//    24 |   if (uv.x > 0.5) return 0;
//       |   ^~
// compiles
// with -T ps_6_0 -E unhinted -Wdivergent-sample -O0
// derivatives.hlsl:25:15: warning: this sample needs the coordinates of neighbouring pixels, which may take another path; sample before the condition, or use SampleGrad [-Wdivergent-sample]
//    25 |   return mask.Sample(trilinear, uv * 8);
//       |               ^~~~~~
// derivatives.hlsl:24:3: note: this condition differs between pixels
//    24 |   if (uv.x > 0.5) return 0;
//       |   ^~
// compiles
// with -T ps_6_0 -E unhinted -Wno-error=divergent-sample
// compiles
// with -T ps_6_0 -E unhinted -Werror=divergent-sample
// derivatives.hlsl:25:15: error: this sample needs the coordinates of neighbouring pixels, which may take another path; sample before the condition, or use SampleGrad [-Wdivergent-sample]
//    25 |   return mask.Sample(trilinear, uv * 8);
//       |               ^~~~~~
// derivatives.hlsl:24:3: note: this condition differs between pixels
//    24 |   if (uv.x > 0.5) return 0;
//       |   ^~
// with -T ps_6_0 -E correct -Wdivergent-sample
// compiles
// with -T ps_6_0 -E correct -Wdivergent-sample -O0
// compiles
