struct Light { float reach; float fade() { return 1; } };
namespace scene { static const float kExposure = 1; }
[[vk::bindng(0)]] Texture2D albedo;
float4 main(float4 colour : COLOR, bool2 mask : MASK) : SV_Target {
  Light light = {1};
  flaot4 grey = 0.5;
  colour *= colur;
  colour *= light.raech;
  colour *= light.faed();
  colour *= scene::kExposrue;
  colour *= light->reach;
  mask = mask && mask.yx;
  colour.xy = mask ? 1 : colour.zw;
  colour += float4(0.5);
  colour *= 2
  return colour;
}
// ---- expected ----
// fixes.hlsl:3:7: warning: [vk::bindng] means nothing here and is ignored; did you mean 'vk::binding'? [-Wunknown-attributes]
//     3 | [[vk::bindng(0)]] Texture2D albedo;
//       |       ^~~~~~
//   fix | [[vk::binding(0)]] Texture2D albedo;
// fixes.hlsl:6:3: error: unknown type 'flaot4'; did you mean 'float4'?
//     6 |   flaot4 grey = 0.5;
//       |   ^~~~~~
//   fix |   float4 grey = 0.5;
// fixes.hlsl:7:13: error: unknown name 'colur'; did you mean 'colour'?
//     7 |   colour *= colur;
//       |             ^~~~~
//   fix |   colour *= colour;
// fixes.hlsl:8:19: error: 'Light' has no member named 'raech'; did you mean 'reach'?
//     8 |   colour *= light.raech;
//       |                   ^~~~~
//   fix |   colour *= light.reach;
// fixes.hlsl:9:19: error: 'Light' has no method named 'faed'; did you mean 'fade'?
//     9 |   colour *= light.faed();
//       |                   ^~~~
//   fix |   colour *= light.fade();
// fixes.hlsl:10:20: error: 'scene' has no member named 'kExposrue'; did you mean 'kExposure'?
//    10 |   colour *= scene::kExposrue;
//       |                    ^~~~~~~~~
//   fix |   colour *= scene::kExposure;
// fixes.hlsl:11:18: error: HLSL has no pointers; use '.' in place of '->'
//    11 |   colour *= light->reach;
//       |                  ^~
//   fix |   colour *= light.reach;
// fixes.hlsl:12:15: error: since HLSL 2021 '&&' takes only scalars; use and() for 'bool2'
//    12 |   mask = mask && mask.yx;
//       |               ^~
//   fix |   mask = and(mask, mask.yx);
// fixes.hlsl:13:15: error: since HLSL 2021 '?:' takes only a scalar condition; use select() for 'bool2'
//    13 |   colour.xy = mask ? 1 : colour.zw;
//       |               ^~~~
//   fix |   colour.xy = select(mask, 1, colour.zw);
// fixes.hlsl:14:13: error: 'float4' needs 4 components, but 1 is given
//    14 |   colour += float4(0.5);
//       |             ^~~~~~~~~~~
//   fix |   colour += (float4)(0.5);
// fixes.hlsl:15:13: error: expected ';' after '2'
//    15 |   colour *= 2
//       |             ^
//   fix |   colour *= 2;
