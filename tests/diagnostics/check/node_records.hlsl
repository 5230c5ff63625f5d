// flags: -T lib_6_8
struct Item { uint value; };
struct Nothing {};
struct TwoGrids { uint first : SV_DispatchGrid; uint second : SV_DispatchGrid; };
struct SignedGrid { int3 groups : SV_DispatchGrid; };

NodeOutput<Item> bound;
void wrong_records(NodeOutput<float>, NodeOutput<Nothing>, NodeOutput<TwoGrids>, NodeOutput<SignedGrid>) {}

void misuse(DispatchNodeInputRecord<Item> fixed, RWDispatchNodeInputRecord<Item> untracked, NodeOutput<Item> output) {
  fixed.Get().value = 1;
  fixed.Get(1);
  fixed[0];
  untracked.FinishedCrossGroupSharing();
  Barrier(output, GROUP_SCOPE);
  output = ResourceDescriptorHeap[0];
}
// ---- expected ----
// node_records.hlsl:4:54: error: a record can have only one SV_DispatchGrid
//     4 | struct TwoGrids { uint first : SV_DispatchGrid; uint second : SV_DispatchGrid; };
//       |                                                      ^~~~~~
// node_records.hlsl:5:26: error: SV_DispatchGrid is one to three of 'uint' or 'uint16_t', not 'int3'
//     5 | struct SignedGrid { int3 groups : SV_DispatchGrid; };
//       |                          ^~~~~~
// node_records.hlsl:7:18: error: a node's inputs and outputs are its parameters, and cannot be bound as globals
//     7 | NodeOutput<Item> bound;
//       |                  ^~~~~
// node_records.hlsl:8:20: error: a node's record must be a struct that holds data, and no objects or long vectors, not 'float'
//     8 | void wrong_records(NodeOutput<float>, NodeOutput<Nothing>, NodeOutput<TwoGrids>, NodeOutput<SignedGrid>) {}
//       |                    ^~~~~~~~~~
// node_records.hlsl:8:39: error: a node's record must be a struct that holds data, and no objects or long vectors, not 'Nothing'
//     8 | void wrong_records(NodeOutput<float>, NodeOutput<Nothing>, NodeOutput<TwoGrids>, NodeOutput<SignedGrid>) {}
//       |                                       ^~~~~~~~~~
// node_records.hlsl:11:3: error: cannot assign to a part of a read-only 'DispatchNodeInputRecord<Item>'
//    11 |   fixed.Get().value = 1;
//       |   ^~~~~~~~~~~~~~~~~
// node_records.hlsl:12:9: error: 'Get' of a 'DispatchNodeInputRecord<Item>' takes no index
//    12 |   fixed.Get(1);
//       |         ^~~
// node_records.hlsl:13:3: error: 'DispatchNodeInputRecord<Item>' cannot be indexed
//    13 |   fixed[0];
//       |   ^~~~~~~~
// node_records.hlsl:14:13: error: 'FinishedCrossGroupSharing' cannot take the arguments ()
//    14 |   untracked.FinishedCrossGroupSharing();
//       |             ^~~~~~~~~~~~~~~~~~~~~~~~~
// node_records.hlsl:14:13: note: its record must be marked [NodeTrackRWInputSharing]
//    14 |   untracked.FinishedCrossGroupSharing();
//       |             ^~~~~~~~~~~~~~~~~~~~~~~~~
// node_records.hlsl:15:3: error: 'Barrier' cannot take the arguments (NodeOutput<Item>, uint)
//    15 |   Barrier(output, GROUP_SCOPE);
//       |   ^~~~~~~
// node_records.hlsl:15:3: note: one form does not fit: argument 1 cannot be converted from 'NodeOutput<Item>' to 'uint'
//    15 |   Barrier(output, GROUP_SCOPE);
//       |   ^~~~~~~
// node_records.hlsl:15:3: note: one form does not fit: argument 1 must be a writable resource or a node's records
//    15 |   Barrier(output, GROUP_SCOPE);
//       |   ^~~~~~~
// node_records.hlsl:16:12: error: cannot convert 'descriptor' to 'NodeOutput<Item>'
//    16 |   output = ResourceDescriptorHeap[0];
//       |            ^~~~~~~~~~~~~~~~~~~~~~~~~
