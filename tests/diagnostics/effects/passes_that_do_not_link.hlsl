// flags: -T fx_2_0 -DOLD -WX
// flags: -T fx_4_0 -WX
// flags: -T fx_4_0 -DINTEGER
struct Output {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  nointerpolation float kind : KIND;
};
struct Input {
  float fog : FOG;
  float4 uv : TEXCOORD0;
  float3 unread : NORMAL;
#ifdef INTEGER
  uint kind : KIND;
#else
  float kind : KIND;
#endif
};

Output vertex(float4 position : POSITION) { return (Output)position.x; }
float4 pixel(Input input) : SV_Target { return input.uv + input.fog + input.kind; }

#ifdef OLD
technique Only { pass { VertexShader = compile vs_3_0 vertex(); PixelShader = compile ps_3_0 pixel(); } }
#else
technique10 Only {
  pass { SetVertexShader(CompileShader(vs_4_0, vertex())); SetPixelShader(CompileShader(ps_4_0, pixel())); }
}
#endif
// ---- expected ----
// with -T fx_2_0 -DOLD -WX
// passes_that_do_not_link.hlsl:10:9: warning: in a pass of this effect, the pixel shader reads 'FOG', which the vertex shader does not output [-Wlink-effect]
//    10 |   float fog : FOG;
//       |         ^~~
// passes_that_do_not_link.hlsl:20:8: note: the vertex shader's declaration is here
//    20 | Output vertex(float4 position : POSITION) { return (Output)position.x; }
//       |        ^~~~~~
// passes_that_do_not_link.hlsl:16:9: warning: 'KIND' is 'linear' in the pixel shader, which decides, but 'nointerpolation' in the vertex shader [-Wlink-interpolation]
//    16 |   float kind : KIND;
//       |         ^~~~
// passes_that_do_not_link.hlsl:7:25: note: the vertex shader's declaration is here
//     7 |   nointerpolation float kind : KIND;
//       |                         ^~~~
// compiles
// with -T fx_4_0 -WX
// passes_that_do_not_link.hlsl:10:9: warning: in a pass of this effect, the pixel shader reads 'FOG', which the vertex shader does not output [-Wlink-effect]
//    10 |   float fog : FOG;
//       |         ^~~
// passes_that_do_not_link.hlsl:20:8: note: the vertex shader's declaration is here
//    20 | Output vertex(float4 position : POSITION) { return (Output)position.x; }
//       |        ^~~~~~
// passes_that_do_not_link.hlsl:11:10: warning: in a pass of this effect, the pixel shader reads 'TEXCOORD0' as 'float4', but the vertex shader writes it as 'float2' [-Wlink-effect]
//    11 |   float4 uv : TEXCOORD0;
//       |          ^~
// passes_that_do_not_link.hlsl:6:10: note: the vertex shader's declaration is here
//     6 |   float2 uv : TEXCOORD0;
//       |          ^~
// passes_that_do_not_link.hlsl:16:9: warning: 'KIND' is 'linear' in the pixel shader, which decides, but 'nointerpolation' in the vertex shader [-Wlink-interpolation]
//    16 |   float kind : KIND;
//       |         ^~~~
// passes_that_do_not_link.hlsl:7:25: note: the vertex shader's declaration is here
//     7 |   nointerpolation float kind : KIND;
//       |                         ^~~~
// compiles
// with -T fx_4_0 -DINTEGER
// passes_that_do_not_link.hlsl:10:9: warning: in a pass of this effect, the pixel shader reads 'FOG', which the vertex shader does not output [-Wlink-effect]
//    10 |   float fog : FOG;
//       |         ^~~
// passes_that_do_not_link.hlsl:20:8: note: the vertex shader's declaration is here
//    20 | Output vertex(float4 position : POSITION) { return (Output)position.x; }
//       |        ^~~~~~
// passes_that_do_not_link.hlsl:11:10: warning: in a pass of this effect, the pixel shader reads 'TEXCOORD0' as 'float4', but the vertex shader writes it as 'float2' [-Wlink-effect]
//    11 |   float4 uv : TEXCOORD0;
//       |          ^~
// passes_that_do_not_link.hlsl:6:10: note: the vertex shader's declaration is here
//     6 |   float2 uv : TEXCOORD0;
//       |          ^~
// passes_that_do_not_link.hlsl:14:8: error: the pixel shader reads 'KIND' as 'uint', but the vertex shader writes it as 'float' [-Wlink-varyings]
//    14 |   uint kind : KIND;
//       |        ^~~~
// passes_that_do_not_link.hlsl:7:25: note: the vertex shader's declaration is here
//     7 |   nointerpolation float kind : KIND;
//       |                         ^~~~
