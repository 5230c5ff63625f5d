// flags: -T cs_6_0 -E half_combined
// flags: -T cs_6_0 -E narrow_texel
// flags: -T cs_6_0 -E private_atomic
// flags: -T cs_6_0 -E variable_literal
// flags: -T cs_6_0 -E unknown_buffer
// flags: -T cs_6_0 -E unknown_choice
// flags: -T cs_6_0 -E read_only
// flags: -T cs_6_0 -E shared_resource
// flags: -T cs_6_0 -E large_copy
Texture2D<float> plain;
[[vk::combinedImageSampler]] [[vk::binding(9)]] Texture2D<float> combined;
[[vk::combinedImageSampler]] [[vk::binding(9)]] SamplerState combined_sampler;
[[vk::image_format("r8ui")]] RWTexture2D<uint> bytes;
RWStructuredBuffer<float> values;
groupshared Texture2D<float> shared_texture;
[[vk::ext_instruction(81)]] float extract(float4 lanes, [[vk::ext_literal]] uint index);
Texture2D<float> many[2000];
#define COMPUTE [numthreads(1, 1, 1)]

COMPUTE void half_combined() { values[0] = plain.SampleLevel(combined_sampler, 0, 0); }
COMPUTE void narrow_texel() { InterlockedAdd(bytes[uint2(0, 0)], 1); }
void count(inout uint counter) { InterlockedAdd(counter, 1); }
COMPUTE void private_atomic(uint i : SV_GroupIndex) {
  uint counters[2] = {0, 0};
  count(counters[i]);
  values[0] = counters[0];
}
COMPUTE void variable_literal(uint i : SV_GroupIndex) { values[0] = extract(1, i); }
[[vk::ext_instruction(/* OpUndef */ 1)]] RWStructuredBuffer<float> unknown();
COMPUTE void unknown_buffer() { unknown()[0] = 1; }
COMPUTE void unknown_choice(uint i : SV_GroupIndex) {
  RWStructuredBuffer<float> chosen = unknown();
  if (i) chosen = values;
  chosen[0] = 1;
}
StructuredBuffer<float> constants;
void overwrite([[vk::ext_reference]] float x) { x = 1; }
COMPUTE void read_only() { overwrite(constants[0]); }
COMPUTE void shared_resource() { values[0] = shared_texture[uint2(0, 0)]; }
COMPUTE void large_copy(uint i : SV_GroupIndex) {
  Texture2D<float> copies[2000] = many;
  copies[i] = plain;
  values[0] = copies[0][uint2(0, 0)];
}
// ---- expected ----
// with -T cs_6_0 -E half_combined
// memory_operations.hlsl:20:50: error: the sampler is a [[vk::combinedImageSampler]], so 'plain' must be one too
//    20 | COMPUTE void half_combined() { values[0] = plain.SampleLevel(combined_sampler, 0, 0); }
//       |                                                  ^~~~~~~~~~~
// with -T cs_6_0 -E narrow_texel
// memory_operations.hlsl:21:52: error: an interlocked operation needs 'bytes' to have one 32- or 64-bit component and a format
//    21 | COMPUTE void narrow_texel() { InterlockedAdd(bytes[uint2(0, 0)], 1); }
//       |                                                    ^~~~~
// with -T cs_6_0 -E private_atomic
// memory_operations.hlsl:22:34: error: an interlocked operation needs groupshared memory or a writable resource
//    22 | void count(inout uint counter) { InterlockedAdd(counter, 1); }
//       |                                  ^~~~~~~~~~~~~~
// with -T cs_6_0 -E variable_literal
// memory_operations.hlsl:28:80: error: a [[vk::ext_literal]] argument must be a constant
//    28 | COMPUTE void variable_literal(uint i : SV_GroupIndex) { values[0] = extract(1, i); }
//       |                                                                                ^
// with -T cs_6_0 -E unknown_buffer
// memory_operations.hlsl:30:33: error: this uses a resource that was never assigned one of the shader's globals
//    30 | COMPUTE void unknown_buffer() { unknown()[0] = 1; }
//       |                                 ^~~~~~~
// with -T cs_6_0 -E unknown_choice
// memory_operations.hlsl:32:29: error: resource 'chosen' cannot be chosen at run time
//    32 |   RWStructuredBuffer<float> chosen = unknown();
//       |                             ^~~~~~
// memory_operations.hlsl:32:38: note: it is used here
//    32 |   RWStructuredBuffer<float> chosen = unknown();
//       |                                      ^~~~~~~
// with -T cs_6_0 -E read_only
// memory_operations.hlsl:37:51: error: this writes to memory that is read-only
//    37 | void overwrite([[vk::ext_reference]] float x) { x = 1; }
//       |                                                   ^
// with -T cs_6_0 -E shared_resource
// memory_operations.hlsl:15:30: error: 'shared_texture' holds a resource in memory, which Vulkan forbids
//    15 | groupshared Texture2D<float> shared_texture;
//       |                              ^~~~~~~~~~~~~~
// with -T cs_6_0 -E large_copy
// memory_operations.hlsl:17:18: error: resource 'many' is too large an array to be copied to a variable that changes at run time
//    17 | Texture2D<float> many[2000];
//       |                  ^~~~
// memory_operations.hlsl:41:20: note: it is used here
//    41 |   Texture2D<float> copies[2000] = many;
//       |                    ^~~~~~
