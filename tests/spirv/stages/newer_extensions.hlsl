// These are validated and listed under their own names.
// flags: -T cs_6_7 -fspv-target-env=vulkan1.4 -fspv-enable-maximal-reconvergence
// has: OpExtension "SPV_KHR_compute_shader_derivatives"
// has: OpExecutionMode %main MaximallyReconvergesKHR
// has: OpGroupNonUniformQuadAnyKHR
RWStructuredBuffer<float> slopes;

[numthreads(2, 2, 1)]
void main(uint index : SV_GroupIndex) { slopes[index] = ddx(slopes[index]) + QuadAny(index == 3); }
