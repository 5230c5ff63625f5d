// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -Wdxc-differences
struct Item { uint value; };

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void spread([MaxRecords(4)] NodeOutput<Item> items, [MaxRecordsSharedWith(items)] NodeOutput<Item> more,
            [MaxRecords(1)] EmptyNodeOutput signals) {
  if (items.IsValid()) signals.GroupIncrementOutputCount(1);
  GroupNodeOutputRecords<Item> records = more.GetGroupNodeOutputRecords(1);
  records.Get().value = 1;
  Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE);
  Barrier(UAV_MEMORY, DEVICE_SCOPE);
  records.OutputComplete();
}
// ---- expected ----
// dxc_differences_nodes.hlsl:5:100: warning: this output has the limit of the one that it names; DXC gives it 1 [-Wdxc-differences]
//     5 | void spread([MaxRecords(4)] NodeOutput<Item> items, [MaxRecordsSharedWith(items)] NodeOutput<Item> more,
//       |                                                                                                    ^~~~
// dxc_differences_nodes.hlsl:7:7: warning: this counts the index of a [NodeID] once; DXC counts it twice [-Wdxc-differences]
//     7 |   if (items.IsValid()) signals.GroupIncrementOutputCount(1);
//       |       ^~~~~~~~~~~~~~~
// dxc_differences_nodes.hlsl:7:24: warning: this enqueues what it allocates; DXC's does not [-Wdxc-differences]
//     7 |   if (items.IsValid()) signals.GroupIncrementOutputCount(1);
//       |                        ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_nodes.hlsl:8:42: warning: these records are written where they are allocated; DXC enqueues a copy [-Wdxc-differences]
//     8 |   GroupNodeOutputRecords<Item> records = more.GetGroupNodeOutputRecords(1);
//       |                                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// dxc_differences_nodes.hlsl:11:3: warning: this barrier orders images too, and keeps the module's memory model; DXC's may not [-Wdxc-differences]
//    11 |   Barrier(UAV_MEMORY, DEVICE_SCOPE);
//       |   ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
// compiles
