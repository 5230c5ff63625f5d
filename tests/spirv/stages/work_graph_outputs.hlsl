// flags: -T lib_6_8 -fspv-target-env=vulkan1.3
// has: OpExtension "SPV_AMDX_shader_enqueue"
// has: OpEntryPoint GLCompute %split "split" %in_var_input
// has: OpExecutionModeId %split ShaderIndexAMDX %uint_3
// has: OpExecutionModeId %split MaxNumWorkgroupsAMDX %uint_4 %uint_5 %uint_6
// has: OpExecutionModeId %split MaxNodeRecursionAMDX %uint_7
// lacks: CoalescingAMDX
// has: OpMemberDecorate %Work 1 Offset 4
// has: OpMemberDecorate %Work 2 Offset 20
// has: OpMemberDecorate %Work 2 PayloadDispatchIndirectAMDX
// has 1: OpDecorate %Work TrackFinishWritingAMDX
// has: OpConstantStringAMDX "leaf"
// has: OpConstantStringAMDX "tiles"
// has: PayloadNodeBaseIndexAMDX %uint_2
// has 2: NodeMaxPayloadsAMDX %uint_16
// has 1: NodeSharesPayloadLimitsWithAMDX %_payloadarr_Leaf
// has 1: PayloadNodeArraySizeAMDX %uint_11
// has 2: PayloadNodeSparseArrayAMDX
// Each allocation has its scope, its count and its node's index.
// has: OpAllocateNodePayloadsAMDX * %uint_4 %uint_12 %uint_0
// has: OpAllocateNodePayloadsAMDX * %uint_2 %uint_13 %uint_9
// has: OpAllocateNodePayloadsAMDX * %uint_2 %uint_14 %uint_100
// has: OpAllocateNodePayloadsAMDX * %uint_4 %uint_15 %uint_101
// has 4: OpEnqueueNodePayloadsAMDX
// has: OpIsNodePayloadValidAMDX %bool * %uint_9
// has: OpFinishWritingNodePayloadAMDX %bool %in_var_input
// has: BuiltIn RemainingRecursionLevelsAMDX
// has: OpControlBarrier %uint_2 %uint_2
// lacks: OpFunctionCall
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -O0 -fspv-debug=vulkan
// has 4: OpEnqueueNodePayloadsAMDX
struct [NodeTrackRWInputSharing] Work {
  bool is_done;
  float4 bounds;
  uint2 groups : SV_DispatchGrid;
};
struct Leaf { float4 bounds; };

[noinline] ThreadNodeOutputRecords<Leaf> fill(NodeOutput<Leaf> output, float4 bounds) {
  ThreadNodeOutputRecords<Leaf> records = output.GetThreadNodeOutputRecords(12);
  for (uint i = 0; i < 12; ++i) records[i].bounds = bounds / i;
  return records;
}

[Shader("node")] [NodeID("tree", 3)] [NodeMaxDispatchGrid(4, 5, 6)] [NodeMaxRecursionDepth(7)] [NumThreads(8, 1, 1)]
void split(globallycoherent RWDispatchNodeInputRecord<Work> input,
           [MaxRecords(16)] [NodeID("leaf", 2)] NodeOutput<Leaf> leaves,
           [MaxRecordsSharedWith(leaves)] [NodeArraySize(11)] [AllowSparseNodes] NodeOutputArray<Leaf> tiles,
           [MaxRecords(200)] [UnboundedSparseNodes] EmptyNodeOutputArray counters) {
  fill(leaves, input.Get().bounds).OutputComplete();
  if (tiles[9].IsValid()) {
    GroupNodeOutputRecords<Leaf> records = tiles[9].GetGroupNodeOutputRecords(13);
    records.Get(1).bounds.y = GetRemainingRecursionLevels();
    Barrier(records, GROUP_SCOPE | GROUP_SYNC);
    records.OutputComplete();
  }
  counters[100].GroupIncrementOutputCount(14);
  input.Get().is_done = true;
  if (input.FinishedCrossGroupSharing()) counters[101].ThreadIncrementOutputCount(15);
}
