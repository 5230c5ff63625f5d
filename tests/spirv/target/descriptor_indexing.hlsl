// flags: -T ps_6_0 -D INDEX=2
// lacks: OpCapability *Indexing
// flags: -T ps_6_0 -D INDEX=index
// has: OpCapability SampledImageArrayDynamicIndexing
// has: OpCapability StorageImageArrayDynamicIndexing
// has: OpCapability UniformBufferArrayDynamicIndexing
// has: OpCapability StorageBufferArrayDynamicIndexing
// has: OpCapability UniformTexelBufferArrayDynamicIndexing
// has: OpCapability StorageTexelBufferArrayDynamicIndexing
// has: OpCapability InputAttachmentArrayDynamicIndexing
// lacks: OpCapability *NonUniform*
// flags: -T ps_6_0 -D INDEX=NonUniformResourceIndex(index)
// has 7: OpCapability *ArrayDynamicIndexing
// has 7: OpCapability *ArrayNonUniformIndexing
struct Tint {
  float4 colour;
};
Texture2D maps[4];
RWTexture2D<float4> images[4];
ConstantBuffer<Tint> tints[4];
StructuredBuffer<float4> lists[4];
Buffer<float4> tables[4];
RWBuffer<float4> writable_tables[4];
[[vk::input_attachment_index(0)]] SubpassInput attachments[4];

float4 main(nointerpolation uint index : SLOT) : SV_Target {
  return maps[INDEX].Load(0) + images[INDEX][uint2(0, 0)] + tints[INDEX].colour + lists[INDEX][0] + tables[INDEX][0] +
         writable_tables[INDEX][0] + attachments[INDEX].SubpassLoad();
}
