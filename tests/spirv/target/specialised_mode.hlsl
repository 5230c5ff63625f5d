// flags: -T cs_6_0 -fspv-target-env=vulkan1.3
// has: OpExecutionModeId %main LocalSizeId %width %uint_1 %uint_1
// lacks: LocalSize
[[vk::constant_id(4)]] const uint width = 2;

[numthreads(1, 1, 1)]
void main() { vk::ext_execution_mode_id(38, width, 1u, 1u); }
