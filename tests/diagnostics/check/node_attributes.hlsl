// flags: -T lib_6_8 -ferror-limit=0
// flags: -T lib_6_7 -exports plain -D ONLY_PLAIN
struct Item { uint value; };
struct [NodeTrackRWInputSharing] Tracked { uint value; };
#define NODE(launch) [Shader("node")] [NodeLaunch(launch)] [NumThreads(1, 1, 1)]

NODE("thread") void plain() {}
#ifndef ONLY_PLAIN
NODE("mesh") [NodeDispatchGrid(1, 1, 1)] void unknown_launch() {}
NODE("thread") int with_result() { return 0; }
[Shader("node")] [NodeLaunch("thread")] [NumThreads(2, 1, 1)] void wide_thread() {}
[Shader("compute")] [NodeIsProgramEntry] [NumThreads(1, 1, 1)] void no_node() {}
NODE("thread") [NodeMaxRecursionDepth(33)] [NodeDispatchGrid(1, 1, 1)] void deep() {}
NODE("broadcasting") void no_grid() {}
NODE("broadcasting") [NodeDispatchGrid(256, 256, 256)] void large_grid() {}
NODE("broadcasting") [NodeMaxDispatchGrid(8, 1, 1)] void unsized(DispatchNodeInputRecord<Item> input) {}
NODE("coalescing") void inputs(ThreadNodeInputRecord<Item> first, EmptyNodeInput second) {}
NODE("thread") void tracked(ThreadNodeInputRecord<Tracked> input, EmptyNodeOutput outputs[2]) {}
NODE("thread") void limits(
    [MaxRecords(2)] ThreadNodeInputRecord<Item> input,
    [MaxRecordsSharedWith(1)] EmptyNodeOutput number,
    [MaxRecordsSharedWith(input)] EmptyNodeOutput of_input,
    [MaxRecords(1)] [MaxRecordsSharedWith(number)] EmptyNodeOutput both,
    [UnboundedSparseNodes] [NodeArraySize(4)] EmptyNodeOutputArray sized) {}
#endif
// ---- expected ----
// with -T lib_6_8 -ferror-limit=0
// node_attributes.hlsl:9:1: error: a node's launch is 'broadcasting', 'coalescing' or 'thread', not 'mesh'
//     9 | NODE("mesh") [NodeDispatchGrid(1, 1, 1)] void unknown_launch() {}
//       | ^~~~~~~~~~~~
// node_attributes.hlsl:5:40: note: expanded from macro 'NODE'
//     5 | #define NODE(launch) [Shader("node")] [NodeLaunch(launch)] [NumThreads(1, 1, 1)]
//       |                                        ^~~~~~~~~~
// node_attributes.hlsl:10:20: error: a node must return void
//    10 | NODE("thread") int with_result() { return 0; }
//       |                    ^~~~~~~~~~~
// node_attributes.hlsl:11:42: error: a thread node has no group, so its [numthreads] can only be 1, 1, 1
//    11 | [Shader("node")] [NodeLaunch("thread")] [NumThreads(2, 1, 1)] void wide_thread() {}
//       |                                          ^~~~~~~~~~
// node_attributes.hlsl:12:22: error: [NodeIsProgramEntry] applies only to a node of a work graph
//    12 | [Shader("compute")] [NodeIsProgramEntry] [NumThreads(1, 1, 1)] void no_node() {}
//       |                      ^~~~~~~~~~~~~~~~~~
// node_attributes.hlsl:13:17: error: [NodeMaxRecursionDepth] takes numbers from 0 to 32, not 33
//    13 | NODE("thread") [NodeMaxRecursionDepth(33)] [NodeDispatchGrid(1, 1, 1)] void deep() {}
//       |                 ^~~~~~~~~~~~~~~~~~~~~
// node_attributes.hlsl:13:45: error: only a broadcasting node has a dispatch grid
//    13 | NODE("thread") [NodeMaxRecursionDepth(33)] [NodeDispatchGrid(1, 1, 1)] void deep() {}
//       |                                             ^~~~~~~~~~~~~~~~
// node_attributes.hlsl:14:27: error: a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]
//    14 | NODE("broadcasting") void no_grid() {}
//       |                           ^~~~~~~
// node_attributes.hlsl:15:23: error: a dispatch grid may have at most 16777215 groups
//    15 | NODE("broadcasting") [NodeDispatchGrid(256, 256, 256)] void large_grid() {}
//       |                       ^~~~~~~~~~~~~~~~
// node_attributes.hlsl:16:58: error: with [NodeMaxDispatchGrid], a node needs an input record that has an SV_DispatchGrid
//    16 | NODE("broadcasting") [NodeMaxDispatchGrid(8, 1, 1)] void unsized(DispatchNodeInputRecord<Item> input) {}
//       |                                                          ^~~~~~~
// node_attributes.hlsl:17:60: error: a coalescing node cannot take a 'ThreadNodeInputRecord<Item>'
//    17 | NODE("coalescing") void inputs(ThreadNodeInputRecord<Item> first, EmptyNodeInput second) {}
//       |                                                            ^~~~~
// node_attributes.hlsl:17:82: error: a node can have only one input
//    17 | NODE("coalescing") void inputs(ThreadNodeInputRecord<Item> first, EmptyNodeInput second) {}
//       |                                                                                  ^~~~~~
// node_attributes.hlsl:18:60: error: a record with [NodeTrackRWInputSharing] can be received only as an RWDispatchNodeInputRecord
//    18 | NODE("thread") void tracked(ThreadNodeInputRecord<Tracked> input, EmptyNodeOutput outputs[2]) {}
//       |                                                            ^~~~~
// node_attributes.hlsl:18:83: error: each of a node's inputs and outputs must be a parameter of its own
//    18 | NODE("thread") void tracked(ThreadNodeInputRecord<Tracked> input, EmptyNodeOutput outputs[2]) {}
//       |                                                                                   ^~~~~~~
// node_attributes.hlsl:20:6: error: [MaxRecords] does not apply to a 'ThreadNodeInputRecord<Item>'
//    20 |     [MaxRecords(2)] ThreadNodeInputRecord<Item> input,
//       |      ^~~~~~~~~~
// node_attributes.hlsl:21:27: error: this argument of [MaxRecordsSharedWith] must be the name of a parameter
//    21 |     [MaxRecordsSharedWith(1)] EmptyNodeOutput number,
//       |                           ^
// node_attributes.hlsl:22:6: error: [MaxRecordsSharedWith] must name another output, which has its own limit
//    22 |     [MaxRecordsSharedWith(input)] EmptyNodeOutput of_input,
//       |      ^~~~~~~~~~~~~~~~~~~~
// node_attributes.hlsl:23:22: error: an output has either [MaxRecords] or [MaxRecordsSharedWith]
//    23 |     [MaxRecords(1)] [MaxRecordsSharedWith(number)] EmptyNodeOutput both,
//       |                      ^~~~~~~~~~~~~~~~~~~~
// node_attributes.hlsl:24:29: error: an array with [UnboundedSparseNodes] has no size
//    24 |     [UnboundedSparseNodes] [NodeArraySize(4)] EmptyNodeOutputArray sized) {}
//       |                             ^~~~~~~~~~~~~
// with -T lib_6_7 -exports plain -D ONLY_PLAIN
// node_attributes.hlsl:7:1: error: work graphs need shader model 6.8
//     7 | NODE("thread") void plain() {}
//       | ^~~~~~~~~~~~~~
// node_attributes.hlsl:5:23: note: expanded from macro 'NODE'
//     5 | #define NODE(launch) [Shader("node")] [NodeLaunch(launch)] [NumThreads(1, 1, 1)]
//       |                       ^~~~~~
