// A written texel has at least as many components as the image's format, and four where that is unknown.
// flags: -T cs_6_0
// has 2: OpCompositeConstruct %v4float
// has 1: OpCompositeConstruct %v2float
[[vk::image_format("rgba16f")]] RWTexture2D<float2> wider;
[[vk::image_format("rg16snorm")]] RWTexture2D<float> pair;
RWTexture2D<float3> unknown;
RWTexture2D<float2> same;
StructuredBuffer<float3> input;

[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  wider[id] = same[id] = input[0].xy;
  pair[id] = input[1].x;
  unknown[id] = input[2];
}
