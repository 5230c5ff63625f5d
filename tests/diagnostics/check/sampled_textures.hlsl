vk::SampledTexture2D<float4> combined;
vk::SampledTexture2D<int> integers;
vk::SampledTexture2DMS<float> samples;
SamplerState separate;

float4 main() : SV_Target {
  Texture2D<float4> plain = combined;
  combined[uint2(0, 0)] = 1;
  samples.Sample(0.5);
  integers.SampleBias();
  return combined.CalculateLevelOfDetail(separate, 0.5);
}
// ---- expected ----
// sampled_textures.hlsl:7:29: error: cannot convert 'vk::SampledTexture2D<float4>' to 'Texture2D<float4>'
//     7 |   Texture2D<float4> plain = combined;
//       |                             ^~~~~~~~
// sampled_textures.hlsl:8:3: error: cannot assign to a part of a read-only 'vk::SampledTexture2D<float4>'
//     8 |   combined[uint2(0, 0)] = 1;
//       |   ^~~~~~~~~~~~~~~~~~~~~
// sampled_textures.hlsl:9:11: error: 'vk::SampledTexture2DMS<float>' has no method named 'Sample'
//     9 |   samples.Sample(0.5);
//       |           ^~~~~~
// sampled_textures.hlsl:10:12: error: 'SampleBias' cannot take the arguments ()
//    10 |   integers.SampleBias();
//       |            ^~~~~~~~~~
// sampled_textures.hlsl:10:12: note: it takes 2 to 5 arguments
//    10 |   integers.SampleBias();
//       |            ^~~~~~~~~~
// sampled_textures.hlsl:11:19: error: 'CalculateLevelOfDetail' cannot take the arguments (SamplerState, literal float)
//    11 |   return combined.CalculateLevelOfDetail(separate, 0.5);
//       |                   ^~~~~~~~~~~~~~~~~~~~~~
// sampled_textures.hlsl:11:19: note: it takes 1 argument
//    11 |   return combined.CalculateLevelOfDetail(separate, 0.5);
//       |                   ^~~~~~~~~~~~~~~~~~~~~~
