#include "frontend/intrinsics/intrinsic.h"

// The methods of a work graph's inputs, outputs and records. An output is the tuple of a handle and a node's index.
namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;
using enum ObjectKind;

Value allocate_records(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const bool is_for_group = static_cast<ObjectKind>(call.row.lowering.detail) == GroupRecords;
  return builder.emit(Op::NodeAllocate, call.result,
                      {builder.extract(call.object, 0), builder.extract(call.object, 1), call[0]},
                      is_for_group ? spv::ScopeWorkgroup : spv::ScopeInvocation);
}

Value pick_node(IntrinsicCall& call) { return call.builder.insert(call.object, 1, call[0]); }

Value node_exists(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return builder.emit(Op::NodeExists, ir::kBool, {builder.extract(call.object, 0), builder.extract(call.object, 1)});
}

Value apply_to_records(IntrinsicCall& call) {
  return call.builder.emit(call.row.lowering.op, call.result, {call.object});
}

constexpr uint32_t kind(ObjectKind object) { return static_cast<uint32_t>(object); }

constexpr Intrinsic kNodeMethods[] = {
    {"Count", "uint()", {apply_to_records, Op::BufferLength}, objects(GroupInput, RWGroupInput, EmptyNodeInput)},
    {"FinishedCrossGroupSharing",
     "bool()",
     {apply_to_records, Op::NodeFinish},
     objects(RWDispatchInput),
     Rule::TrackedRecord},
    {"operator[]", "void(uint)", {pick_node, kind(NodeOutput)}, objects(NodeOutputArray), Rule::GivesObject},
    {"operator[]", "void(uint)", {pick_node, kind(EmptyNodeOutput)}, objects(EmptyNodeOutputArray), Rule::GivesObject},
    {"IsValid", "bool()", node_exists, objects(NodeOutput, EmptyNodeOutput)},
    {"GetGroupNodeOutputRecords",
     "void(uint)",
     {allocate_records, kind(GroupRecords)},
     objects(NodeOutput),
     Rule::GivesObject},
    {"GetThreadNodeOutputRecords",
     "void(uint)",
     {allocate_records, kind(ThreadRecords)},
     objects(NodeOutput),
     Rule::GivesObject},
    {"GroupIncrementOutputCount", "void(uint)", {allocate_records, kind(GroupRecords)}, objects(EmptyNodeOutput)},
    {"ThreadIncrementOutputCount", "void(uint)", {allocate_records, kind(ThreadRecords)}, objects(EmptyNodeOutput)},
    {"OutputComplete", "void()", {apply_to_records, Op::NodeEnqueue}, objects(GroupRecords, ThreadRecords)},
};

}  // namespace

std::span<const Intrinsic> node_methods() { return kNodeMethods; }

}  // namespace hlslc::frontend
