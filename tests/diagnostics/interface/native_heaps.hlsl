// flags: -T cs_6_6 -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -E misuse
// flags: -T cs_6_6 -fspv-use-descriptor-heap -fvk-bind-resource-heap 1 2 -E counted
RWStructuredBuffer<float4> output;

[numthreads(1, 1, 1)]
void misuse() {
  vk::SampledTexture2D<float4> combined = ResourceDescriptorHeap[0];
  Texture2D<float4> image = SamplerDescriptorHeap[1];
  globallycoherent RWTexture2D<float4> coherent = ResourceDescriptorHeap[2];
  output[0] = combined[uint2(0, 0)] + image[uint2(0, 0)] + coherent[uint2(0, 0)];
}

[numthreads(1, 1, 1)]
void counted() {
  AppendStructuredBuffer<float> queue = ResourceDescriptorHeap[0];
  queue.Append(1);
}
// ---- expected ----
// with -T cs_6_6 -fspv-target-env=vulkan1.3 -fspv-use-descriptor-heap -E misuse
// native_heaps.hlsl:7:43: error: a native descriptor heap holds images and samplers apart, so it cannot give a 'vk::SampledTexture2D'
//     7 |   vk::SampledTexture2D<float4> combined = ResourceDescriptorHeap[0];
//       |                                           ^~~~~~~~~~~~~~~~~~~~~~
// native_heaps.hlsl:8:29: error: 'SamplerDescriptorHeap' cannot give a 'Texture2D', since a native heap holds either samplers or other resources
//     8 |   Texture2D<float4> image = SamplerDescriptorHeap[1];
//       |                             ^~~~~~~~~~~~~~~~~~~~~
// native_heaps.hlsl:9:51: error: an image from a native descriptor heap can be coherent only with -fspv-use-vulkan-memory-model
//     9 |   globallycoherent RWTexture2D<float4> coherent = ResourceDescriptorHeap[2];
//       |                                                   ^~~~~~~~~~~~~~~~~~~~~~
// with -T cs_6_6 -fspv-use-descriptor-heap -fvk-bind-resource-heap 1 2 -E counted
// native_heaps.hlsl:15:41: error: native descriptor heaps need SPIR-V 1.4; add -fspv-target-env=vulkan1.2
//    15 |   AppendStructuredBuffer<float> queue = ResourceDescriptorHeap[0];
//       |                                         ^~~~~~~~~~~~~~~~~~~~~~
// native_heaps.hlsl:16:3: error: a native descriptor heap has no place for a buffer's counter; keep the count in a buffer of its own
//    16 |   queue.Append(1);
//       |   ^~~~~
