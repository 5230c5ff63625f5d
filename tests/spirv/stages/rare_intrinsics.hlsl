// These have no result that a test can know, or need more than one pass.
// flags: -T ps_6_0 -fspv-target-env=vulkan1.3 -E shade
// has 1: OpReadClockKHR %ulong %uint_3
// has 1: OpString "depth %f of %u"
// has 1: OpExtInst %void * %float_0_5 %uint_7
// has 1: OpImageRead %v4float %* %* Sample %int_3
// has 2: OpImageRead %v4float
// has: OpExecutionMode %shade EarlyFragmentTests
// flags: -T cs_6_0 -fspv-target-env=vulkan1.3 -E compute
// has: OpExecutionModeId %compute LocalSizeId %uint_8 %uint_4 %uint_2
[[vk::input_attachment_index(0)]] SubpassInput<float4> colour;
[[vk::input_attachment_index(1)]] SubpassInputMS<float4> samples;

float4 shade() : SV_Target {
  vk::ext_execution_mode(/* EarlyFragmentTests */ 9);
  printf("depth %f of %u", 0.5f, 7u);
  return colour.SubpassLoad() + samples.SubpassLoad(3) + vk::ReadClock(vk::SubgroupScope);
}

[numthreads(1, 1, 1)]
void compute() { vk::ext_execution_mode_id(/* LocalSizeId */ 38, 8u, 4u, 2u); }
