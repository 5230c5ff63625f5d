// lavapipe has no partitioned subgroup operations.
// flags: -T cs_6_5 -fspv-target-env=vulkan1.1
// has: OpExtension "SPV_NV_shader_subgroup_partitioned"
// has 1: OpGroupNonUniformPartition*
// has 2: OpGroupNonUniformIAdd %uint %uint_3 PartitionedExclusiveScan*
// has 1: OpGroupNonUniformFMul %float %uint_3 PartitionedExclusiveScan*
// has 1: OpGroupNonUniformBitwiseAnd %uint %uint_3 PartitionedExclusiveScan* %uint_11
// has 1: OpGroupNonUniformBitwiseOr %uint %uint_3 PartitionedExclusiveScan* %uint_12
// has 1: OpGroupNonUniformBitwiseXor %uint %uint_3 PartitionedExclusiveScan* %uint_13
RWStructuredBuffer<uint> values;

[numthreads(32, 1, 1)]
void main(uint i : SV_GroupIndex) {
  const uint4 peers = WaveMatch(values[i]);
  values[i] = WaveMultiPrefixSum(i, peers) ^ uint(WaveMultiPrefixProduct(float(i), peers)) ^
              WaveMultiPrefixBitAnd(11u, peers) ^ WaveMultiPrefixBitOr(12u, peers) ^ WaveMultiPrefixBitXor(13u, peers) ^
              WaveMultiPrefixCountBits(i > 3, peers);
}
