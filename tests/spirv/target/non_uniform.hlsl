// flags: -T ps_6_0
// has: OpCapability ShaderNonUniform
// has: OpCapability RuntimeDescriptorArray
// has: OpExtension "SPV_EXT_descriptor_indexing"
// has 4: OpDecorate %* NonUniform
// flags: -T ps_6_0 -fspv-target-env=vulkan1.2
// lacks: OpExtension
Texture2D textures[];
SamplerState smooth;

float4 main(uint index : INDEX, float2 uv : UV) : SV_Target {
  return textures[NonUniformResourceIndex(index) + 1].Sample(smooth, uv);
}
