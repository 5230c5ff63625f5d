// flags: -T ps_6_0 -fspv-target-env=vulkan1.2
// has: OpCapability InputAttachmentArrayDynamicIndexing
[[vk::input_attachment_index(0)]] SubpassInput inputs[2];
float4 main(nointerpolation uint which : WHICH) : SV_Target { return inputs[which].SubpassLoad(); }
