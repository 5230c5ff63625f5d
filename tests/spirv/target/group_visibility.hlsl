// Under the Vulkan memory model a barrier orders only accesses that are not private.
// flags: -T cs_6_0 -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model
// has 1: OpStore * MakePointerAvailable|NonPrivatePointer %uint_2
// has 1: OpLoad * MakePointerVisible|NonPrivatePointer %uint_2
// has 1: OpImageWrite * MakeTexelAvailable|NonPrivateTexel %uint_2
StructuredBuffer<uint> fixed;
RWStructuredBuffer<uint> mailbox;
RWTexture2D<uint> image;

[numthreads(16, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  mailbox[lane] = fixed[lane];
  DeviceMemoryBarrierWithGroupSync();
  image[uint2(lane, 0)] = mailbox[15 - lane];
}
