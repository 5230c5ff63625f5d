// flags: -T ps_6_0 -fvk-t-shift 10 0
// has: OpDecorate %albedo Binding 13
// has: OpDecorate %probes Binding 0
// has: OpTypeImage %float Cube 0 1 0 1 Unknown
// has 2: OpTypeSampledImage
// has: OpCapability SampledImageArrayNonUniformIndexing
// has: OpImageSparseSampleImplicitLod
// lacks: OpTypeSampler
// lacks: OpSampledImage
#if !__has_feature(hlsl_vk_sampled_texture)
#error the feature is not announced
#endif
using namespace vk;
SampledTexture2D albedo : register(t3);
vk::SampledTextureCUBEArray<float4> probes[];

float4 main(float4 direction : DIRECTION, uint probe : PROBE) : SV_Target {
  uint status;
  const float4 colour = albedo.Sample(direction.xy, int2(1, 0), 0.5, status);
  return CheckAccessFullyMapped(status) ? colour : probes[NonUniformResourceIndex(probe)].Sample(direction);
}
