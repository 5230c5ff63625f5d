cbuffer Packed {
  float4 first : packoffset(c0);
  float second : packoffset(c0.w);
};
struct Skewed {
  [[vk::offset(8)]] float4 colour;
};
StructuredBuffer<Skewed> skewed;
[[vk::image_format("r32ui")]] RWTexture2D<float> image;
void main() {}
// ---- expected ----
// offsets.hlsl:3:9: error: 'second' overlaps 'first' at offset 12
//     3 |   float second : packoffset(c0.w);
//       |         ^~~~~~
// offsets.hlsl:6:28: error: 'colour' cannot be at offset 8 under this buffer's alignment rules
//     6 |   [[vk::offset(8)]] float4 colour;
//       |                            ^~~~~~
// offsets.hlsl:6:28: note: -fvk-use-scalar-layout needs only the alignment of each scalar
//     6 |   [[vk::offset(8)]] float4 colour;
//       |                            ^~~~~~
// offsets.hlsl:9:50: error: the format 'r32ui' does not hold the element type of 'image'
//     9 | [[vk::image_format("r32ui")]] RWTexture2D<float> image;
//       |                                                  ^~~~~
