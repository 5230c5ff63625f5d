// Scope 1 is the device and 2 the group. The semantics are AcquireRelease (8) with WorkgroupMemory (256), or with
// UniformMemory and ImageMemory (2112).
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=GroupMemoryBarrier()"
// has 1: OpMemoryBarrier %uint_2 %uint_264
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=DeviceMemoryBarrier()"
// has 1: OpMemoryBarrier %uint_1 %uint_2120
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=AllMemoryBarrier()"
// has 1: OpMemoryBarrier %uint_1 %uint_2376
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=GroupMemoryBarrierWithGroupSync()"
// has 1: OpControlBarrier %uint_2 %uint_2 %uint_264
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=DeviceMemoryBarrierWithGroupSync()"
// has 1: OpControlBarrier %uint_2 %uint_1 %uint_2120
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=AllMemoryBarrierWithGroupSync()"
// has 1: OpControlBarrier %uint_2 %uint_1 %uint_2376
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=Barrier(UAV_MEMORY, DEVICE_SCOPE)"
// has 1: OpMemoryBarrier %uint_1 %uint_2120
// flags: -T cs_6_8 -fspv-target-env=vulkan1.1 "-DBARRIER=Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC)"
// has 1: OpControlBarrier %uint_2 %uint_2 %uint_264
[numthreads(4, 1, 1)]
void main() { BARRIER; }
