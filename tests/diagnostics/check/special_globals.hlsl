// flags: -T ps_6_6
struct Settings { float scale; };
struct Material { Texture2D albedo; float roughness; };
cbuffer Frame { int frame; };
Texture2D ResourceDescriptorHeap[];
Material material;
[[vk::push_constant]] [[vk::binding(0)]] Settings bound;
[[vk::push_constant]] float number;
[[vk::constant_id(0)]] const float2 pair = 1;
[[vk::constant_id(1)]] const int varying = frame;

void main() {}
// ---- expected ----
// special_globals.hlsl:5:11: error: 'ResourceDescriptorHeap' is built in since shader model 6.6
//     5 | Texture2D ResourceDescriptorHeap[];
//       |           ^~~~~~~~~~~~~~~~~~~~~~
// special_globals.hlsl:6:10: error: a global struct cannot hold both resources and numbers; Vulkan binds them apart
//     6 | Material material;
//       |          ^~~~~~~~
// special_globals.hlsl:7:29: error: a push constant or shader record has no binding
//     7 | [[vk::push_constant]] [[vk::binding(0)]] Settings bound;
//       |                             ^~~~~~~
// special_globals.hlsl:8:7: error: a push constant or shader record must be a struct without resources
//     8 | [[vk::push_constant]] float number;
//       |       ^~~~~~~~~~~~~
// special_globals.hlsl:9:37: error: a specialisation constant must be a scalar
//     9 | [[vk::constant_id(0)]] const float2 pair = 1;
//       |                                     ^~~~
// special_globals.hlsl:10:34: error: a specialisation constant needs a constant default value
//    10 | [[vk::constant_id(1)]] const int varying = frame;
//       |                                  ^~~~~~~
