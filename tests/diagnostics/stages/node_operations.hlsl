// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports thread_as_group;derivative;recursion
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports thread_id;grid_id;no_node
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports wide_barrier
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports chosen_records
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports chosen_output
// flags: -T lib_6_8 -fspv-target-env=vulkan1.3 -exports atomic
// flags: -T lib_6_8 -exports derivative
struct Item { uint value; };
RWStructuredBuffer<float> values;
#define NODE(launch) [Shader("node")] [NodeLaunch(launch)]

NODE("thread") void thread_as_group(EmptyNodeOutput output) { output.GroupIncrementOutputCount(1); }
NODE("coalescing") [NumThreads(4, 1, 1)] void derivative() { values[0] = ddx(values[1]); }
[Shader("compute")] [NumThreads(1, 1, 1)] void recursion() { values[0] = GetRemainingRecursionLevels(); }
NODE("thread") void thread_id(uint id : SV_GroupIndex) {}
NODE("coalescing") [NumThreads(1, 1, 1)] void grid_id(uint id : SV_DispatchThreadID) {}
[Shader("compute")] [NumThreads(1, 1, 1)] void no_node(EmptyNodeOutput output) {}
NODE("thread") void wide_barrier(RWThreadNodeInputRecord<Item> input) { Barrier(input, GROUP_SCOPE); }

NODE("thread") void chosen_records(NodeOutput<Item> output) {
  ThreadNodeOutputRecords<Item> records = output.GetThreadNodeOutputRecords(1);
  if (values[0]) records = output.GetThreadNodeOutputRecords(2);
  records.OutputComplete();
}

NODE("thread") void chosen_output(NodeOutput<Item> first, NodeOutput<Item> second) {
  if (values[0]) first = second;
  first.GetThreadNodeOutputRecords(1).OutputComplete();
}

NODE("coalescing") [NumThreads(4, 1, 1)] void atomic(RWGroupNodeInputRecords<Item> input) {
  InterlockedAdd(input[0].value, 1);
}
// ---- expected ----
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports thread_as_group;derivative;recursion
// node_operations.hlsl:12:70: error: the thread node shader 'thread_as_group' cannot send records as a group
//    12 | NODE("thread") void thread_as_group(EmptyNodeOutput output) { output.GroupIncrementOutputCount(1); }
//       |                                                                      ^~~~~~~~~~~~~~~~~~~~~~~~~
// node_operations.hlsl:13:74: error: the coalescing node shader 'derivative' cannot take derivatives
//    13 | NODE("coalescing") [NumThreads(4, 1, 1)] void derivative() { values[0] = ddx(values[1]); }
//       |                                                                          ^~~
// node_operations.hlsl:14:74: error: the compute shader 'recursion' cannot read this system value
//    14 | [Shader("compute")] [NumThreads(1, 1, 1)] void recursion() { values[0] = GetRemainingRecursionLevels(); }
//       |                                                                          ^~~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports thread_id;grid_id;no_node
// node_operations.hlsl:15:41: error: the semantic 'SV_GroupIndex' cannot be used for a thread node's input
//    15 | NODE("thread") void thread_id(uint id : SV_GroupIndex) {}
//       |                                         ^~~~~~~~~~~~~
// node_operations.hlsl:16:65: error: the semantic 'SV_DispatchThreadID' cannot be used for a coalescing node's input
//    16 | NODE("coalescing") [NumThreads(1, 1, 1)] void grid_id(uint id : SV_DispatchThreadID) {}
//       |                                                                 ^~~~~~~~~~~~~~~~~~~
// node_operations.hlsl:17:72: error: a compute shader cannot have a parameter such as 'output'
//    17 | [Shader("compute")] [NumThreads(1, 1, 1)] void no_node(EmptyNodeOutput output) {}
//       |                                                                        ^~~~~~
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports wide_barrier
// node_operations.hlsl:18:73: error: only one thread can see a 'RWThreadNodeInputRecord', so this scope is too wide
//    18 | NODE("thread") void wide_barrier(RWThreadNodeInputRecord<Item> input) { Barrier(input, GROUP_SCOPE); }
//       |                                                                         ^~~~~~~
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports chosen_records
// node_operations.hlsl:21:33: error: resource 'records' cannot be chosen at run time
//    21 |   ThreadNodeOutputRecords<Item> records = output.GetThreadNodeOutputRecords(1);
//       |                                 ^~~~~~~
// node_operations.hlsl:22:35: note: it is used here
//    22 |   if (values[0]) records = output.GetThreadNodeOutputRecords(2);
//       |                                   ^~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports chosen_output
// node_operations.hlsl:26:52: error: resource 'first' cannot be chosen at run time
//    26 | NODE("thread") void chosen_output(NodeOutput<Item> first, NodeOutput<Item> second) {
//       |                                                    ^~~~~
// node_operations.hlsl:28:9: note: it is used here
//    28 |   first.GetThreadNodeOutputRecords(1).OutputComplete();
//       |         ^~~~~~~~~~~~~~~~~~~~~~~~~~
// with -T lib_6_8 -fspv-target-env=vulkan1.3 -exports atomic
// node_operations.hlsl:32:3: error: Vulkan has no interlocked operations on a node's records; count in groupshared memory or a buffer
//    32 |   InterlockedAdd(input[0].value, 1);
//       |   ^~~~~~~~~~~~~~
// with -T lib_6_8 -exports derivative
// node_operations.hlsl:13:47: error: work graphs need SPIR-V 1.4; add -fspv-target-env=vulkan1.2
//    13 | NODE("coalescing") [NumThreads(4, 1, 1)] void derivative() { values[0] = ddx(values[1]); }
//       |                                               ^~~~~~~~~~
