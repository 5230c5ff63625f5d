// Each entry point is judged by what it uses itself.
// flags: -T lib_6_3
// flags: -T lib_6_3 -DBOTH
RWStructuredBuffer<float4> first_output : register(u0);
RWTexture1D<float4> second_output : register(u0);
groupshared float4 first_tile[2048];
groupshared float second_tile[2];
struct Transforms {
  float4x4 matrices[4];
#ifdef BOTH
  float extra;
#endif
};
[[vk::push_constant]] Transforms transforms;

[shader("compute")] [numthreads(2, 1, 1)]
void first(uint id : SV_GroupIndex) {
  first_tile[id] = transforms.matrices[id][0];
  GroupMemoryBarrierWithGroupSync();
  first_output[id] = first_tile[1 - id];
#ifdef BOTH
  second_output[id] = second_tile[id];
#endif
}

[shader("compute")] [numthreads(2, 1, 1)]
void second(uint id : SV_GroupIndex) {
  second_tile[id] = id;
  GroupMemoryBarrierWithGroupSync();
  second_output[id] = second_tile[1 - id];
}
// ---- expected ----
// with -T lib_6_3
// compiles
// with -T lib_6_3 -DBOTH
// library_limits.hlsl:5:21: warning: 'second_output' and 'first_output' are both at binding 0 of set 0, which cannot hold both a storage_image and a storage_buffer [-Wbinding-conflict]
//     5 | RWTexture1D<float4> second_output : register(u0);
//       |                     ^~~~~~~~~~~~~
// library_limits.hlsl:4:28: note: 'first_output' is declared here; keep them apart with a -fvk-u-shift or [[vk::binding]]
//     4 | RWStructuredBuffer<float4> first_output : register(u0);
//       |                            ^~~~~~~~~~~~
// library_limits.hlsl:6:20: warning: 'first' uses 32776 bytes of groupshared memory; Direct3D and many Vulkan devices allow 32768 [-Wdevice-limits]
//     6 | groupshared float4 first_tile[2048];
//       |                    ^~~~~~~~~~
// library_limits.hlsl:14:34: warning: 'transforms' takes 272 bytes of push constants; Vulkan 1.4 promises 256, and earlier versions 128 [-Wdevice-limits]
//    14 | [[vk::push_constant]] Transforms transforms;
//       |                                  ^~~~~~~~~~
// compiles
