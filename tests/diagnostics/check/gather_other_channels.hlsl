Texture2D<float4> plane;
TextureCube<float4> cube;
SamplerComparisonState shadow;
static const int2 o = 0;

float4 main() : SV_Target {
  float4 sum = 0;
  sum += plane.GatherCmpGreen(shadow, 0, 0);
  sum += plane.GatherCmpGreen(shadow, 0, 0, o, o, o, o);
  sum += cube.GatherCmpGreen(shadow, 1, 0);
  sum += plane.GatherCmpBlue(shadow, 0, 0);
  sum += plane.GatherCmpBlue(shadow, 0, 0, o, o, o, o);
  sum += cube.GatherCmpBlue(shadow, 1, 0);
  sum += plane.GatherCmpAlpha(shadow, 0, 0);
  sum += plane.GatherCmpAlpha(shadow, 0, 0, o, o, o, o);
  sum += cube.GatherCmpAlpha(shadow, 1, 0);
  return sum;
}
// ---- expected ----
// gather_other_channels.hlsl:8:16: error: Vulkan compares only the red channel, so 'GatherCmpGreen' has no translation
//     8 |   sum += plane.GatherCmpGreen(shadow, 0, 0);
//       |                ^~~~~~~~~~~~~~
// gather_other_channels.hlsl:9:16: error: Vulkan compares only the red channel, so 'GatherCmpGreen' has no translation
//     9 |   sum += plane.GatherCmpGreen(shadow, 0, 0, o, o, o, o);
//       |                ^~~~~~~~~~~~~~
// gather_other_channels.hlsl:10:15: error: Vulkan compares only the red channel, so 'GatherCmpGreen' has no translation
//    10 |   sum += cube.GatherCmpGreen(shadow, 1, 0);
//       |               ^~~~~~~~~~~~~~
// gather_other_channels.hlsl:11:16: error: Vulkan compares only the red channel, so 'GatherCmpBlue' has no translation
//    11 |   sum += plane.GatherCmpBlue(shadow, 0, 0);
//       |                ^~~~~~~~~~~~~
// gather_other_channels.hlsl:12:16: error: Vulkan compares only the red channel, so 'GatherCmpBlue' has no translation
//    12 |   sum += plane.GatherCmpBlue(shadow, 0, 0, o, o, o, o);
//       |                ^~~~~~~~~~~~~
// gather_other_channels.hlsl:13:15: error: Vulkan compares only the red channel, so 'GatherCmpBlue' has no translation
//    13 |   sum += cube.GatherCmpBlue(shadow, 1, 0);
//       |               ^~~~~~~~~~~~~
// gather_other_channels.hlsl:14:16: error: Vulkan compares only the red channel, so 'GatherCmpAlpha' has no translation
//    14 |   sum += plane.GatherCmpAlpha(shadow, 0, 0);
//       |                ^~~~~~~~~~~~~~
// gather_other_channels.hlsl:15:16: error: Vulkan compares only the red channel, so 'GatherCmpAlpha' has no translation
//    15 |   sum += plane.GatherCmpAlpha(shadow, 0, 0, o, o, o, o);
//       |                ^~~~~~~~~~~~~~
// gather_other_channels.hlsl:16:15: error: Vulkan compares only the red channel, so 'GatherCmpAlpha' has no translation
//    16 |   sum += cube.GatherCmpAlpha(shadow, 1, 0);
//       |               ^~~~~~~~~~~~~~
