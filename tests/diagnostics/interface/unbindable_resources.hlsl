// flags: -T ps_6_0 -D TWO_BLOCKS
// flags: -T ps_6_0 -D FORMAT
// flags: -T ps_6_0 -fspv-preserve-bindings -D DOUBLES
// flags: -T ps_6_0 -D OPEN_ARRAY
// flags: -T ps_6_0 -D BOUND_BLOCK
#if TWO_BLOCKS
struct Settings { float scale; };
[[vk::push_constant]] Settings first;
[[vk::push_constant]] Settings second;
#elif FORMAT
[[vk::image_format("rgba7")]] RWTexture2D<float4> picture;
#elif DOUBLES
Buffer<double> doubles;
#elif OPEN_ARRAY
struct Material { Texture2D albedo; };
Material materials[];
#elif BOUND_BLOCK
[[vk::push_constant]] [[vk::binding(0)]] cbuffer Settings { float scale; };
#endif
void main() {}
// ---- expected ----
// with -T ps_6_0 -D TWO_BLOCKS
// unbindable_resources.hlsl:9:7: error: a shader can have only one block of push constants
//     9 | [[vk::push_constant]] Settings second;
//       |       ^~~~~~~~~~~~~
// with -T ps_6_0 -D FORMAT
// unbindable_resources.hlsl:11:7: error: unknown image format 'rgba7'
//    11 | [[vk::image_format("rgba7")]] RWTexture2D<float4> picture;
//       |       ^~~~~~~~~~~~
// with -T ps_6_0 -fspv-preserve-bindings -D DOUBLES
// unbindable_resources.hlsl:13:16: error: Vulkan has no images or typed buffers of doubles
//    13 | Buffer<double> doubles;
//       |                ^~~~~~~
// with -T ps_6_0 -D OPEN_ARRAY
// unbindable_resources.hlsl:16:10: error: an array of structs of resources needs a size
//    16 | Material materials[];
//       |          ^~~~~~~~~
// with -T ps_6_0 -D BOUND_BLOCK
// unbindable_resources.hlsl:18:29: error: 'Settings' is not a descriptor, so it cannot have a vk::binding
//    18 | [[vk::push_constant]] [[vk::binding(0)]] cbuffer Settings { float scale; };
//       |                             ^~~~~~~
