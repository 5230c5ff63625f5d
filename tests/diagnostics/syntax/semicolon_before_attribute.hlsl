[[vk::binding(0)]] Texture2D albedo
[[vk::binding(1)]] SamplerState linear_clamp;
float4 main() : SV_Target {
  float wrong = linear_clamp;
  return albedo.Sample(linear_clamp, 0);
}
// ---- expected ----
// semicolon_before_attribute.hlsl:1:30: error: expected ';' after 'albedo'
//     1 | [[vk::binding(0)]] Texture2D albedo
//       |                              ^~~~~~
//   fix | [[vk::binding(0)]] Texture2D albedo;
// semicolon_before_attribute.hlsl:4:17: error: cannot convert 'SamplerState' to 'float'
//     4 |   float wrong = linear_clamp;
//       |                 ^~~~~~~~~~~~
