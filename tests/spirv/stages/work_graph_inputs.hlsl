// flags: -T lib_6_8 -fspv-target-env=vulkan1.3
// has: OpExecutionMode %gather CoalescingAMDX
// has: OpExecutionMode %single CoalescingAMDX
// has: OpExecutionMode %single LocalSize 1 1 1
// has: OpExecutionModeId %twin StaticNumWorkgroupsAMDX %uint_2 %width %uint_4
// has: OpExecutionModeId %twin SharesInputWithAMDX * %uint_5
// has: NodeMaxPayloadsAMDX %uint_32
// has: OpNodePayloadArrayLengthAMDX %uint %in_var_items
// has: OpNodePayloadArrayLengthAMDX %uint %in_var_ticks
// has: OpAccessChain %_ptr_NodePayloadAMDX_uint %in_var_item %int_0
// An input stays though it is not read.
// has: OpEntryPoint GLCompute %twin "twin" %in_var_unread
// A choice between outputs is made around their use.
// has 2: OpAllocateNodePayloadsAMDX
struct Item { uint value; };
RWStructuredBuffer<uint> totals;
[[vk::constant_id(1)]] const uint width = 3;

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(32, 1, 1)]
void gather([MaxRecords(32)] GroupNodeInputRecords<Item> items, uint lane : SV_GroupIndex) {
  if (lane < items.Count()) InterlockedAdd(totals[0], items[lane].value);
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void count([MaxRecords(8)] EmptyNodeInput ticks) { totals[1] = ticks.Count(); }

[Shader("node")] [NodeLaunch("thread")]
void single(ThreadNodeInputRecord<Item> item, EmptyNodeOutput even, EmptyNodeOutput odd) {
  EmptyNodeOutput chosen = even;
  if (item.Get().value % 2) chosen = odd;
  chosen.ThreadIncrementOutputCount(1);
}

[Shader("node")] [NodeDispatchGrid(2, width, 4)] [NodeShareInputOf("other", 5)] [NumThreads(1, 1, 1)]
void twin(DispatchNodeInputRecord<Item> unread) {}
