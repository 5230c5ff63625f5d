// flags: -T cs_6_6
// flags: -T lib_6_6 -exports main;absent
RWTexture2D<float> depths;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { InterlockedCompareStoreFloatBitwise(depths[uint2(0, 0)], 1, 2); }
// ---- expected ----
// with -T cs_6_6
// float_comparison_in_texel.hlsl:6:15: error: Vulkan cannot compare and exchange a float in a texel, a matrix or a buffer pointer; keep its bits in a uint
//     6 | void main() { InterlockedCompareStoreFloatBitwise(depths[uint2(0, 0)], 1, 2); }
//       |               ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T lib_6_6 -exports main;absent
// hlslc: error: -exports names 'absent', which is no shader or 'export' function
