// flags: -T ps_6_0
// has: OpTypeImage %float 2D 2 0 0 2 Rgba32f
// has: OpTypeImage %uint Buffer 2 0 0 1 Rg32ui
// has: OpTypeImage %float 3D 2 0 0 2 R8
// has: OpCapability StorageImageExtendedFormats
// has 1: OpTypeSampledImage
// lacks: OpSampledImage
// lacks: OpTypeSampler
// lacks: OpCapability StorageImageWriteWithoutFormat
// flags: -T ps_6_0 -fspv-use-unknown-image-format
// has: OpTypeImage %float 2D 2 0 0 2 Unknown
// has: OpCapability StorageImageWriteWithoutFormat
RWTexture2D<float4> colours;
Buffer<uint2> pairs;
[[vk::image_format("r8")]] RWTexture3D<float> density;
[[vk::combinedImageSampler]] Texture2D albedo : register(t5);
[[vk::combinedImageSampler]] SamplerState albedo_sampler : register(s5);

void main(float2 uv : UV) { colours[pairs[0]] = density[uint3(0, 0, 0)] * albedo.Sample(albedo_sampler, uv); }
