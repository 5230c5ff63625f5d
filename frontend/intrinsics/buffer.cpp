#include "frontend/intrinsics/intrinsic.h"
#include "frontend/intrinsics/raw_access.h"
#include "support/messages/lower.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;
using enum ObjectKind;

void clear_status(IntrinsicCall& call) {
  if (call.arguments.size() < 2) return;
  call.builder.module.compilation.diagnostics.report(call.source.range, msg::buffer_status);
  call.arguments[1] = call.constants.uint32(0);
}

Value load_element(IntrinsicCall& call) {
  clear_status(call);
  return call.builder.load(element_pointer(call.builder, call.object, call[0]));
}

Value load_raw(IntrinsicCall& call) {
  clear_status(call);
  return RawAccess(call.builder, call.object, call[0]).load(call.result);
}

Value store_raw(IntrinsicCall& call) {
  RawAccess(call.builder, call.object, call[0]).store(call[1]);
  return {};
}

Value atomic_raw(IntrinsicCall& call) {
  emit_atomic(call, RawAccess(call.builder, call.object, call[0]).word_pointer(0));
  return {};
}

Value buffer_dimensions(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  call.arguments[0] = builder.emit(Op::BufferLength, ir::kUint, {call.object});
  if (call.arguments.size() > 1) {
    call.arguments[1] = builder.emit(Op::BufferStride, ir::kUint, {call.object});
  } else {
    call.arguments[0] = builder.binary(Op::Multiply, call[0], call.constants.uint32(4));
  }
  return {};
}

// Returns the claimed index: the old count for an increment, and the new count for a decrement.
Value step_counter(ir::Builder& builder, Value buffer, Op op) {
  const Value one = builder.module.constants.int32(1);
  const Value old =
      builder.emit(op, ir::kInt, {builder.emit(Op::CounterOf, builder.module.types.pointer(ir::kInt), {buffer}), one});
  return op == Op::AtomicAdd ? old : builder.binary(Op::Subtract, old, one);
}

Value count(IntrinsicCall& call) {
  return call.builder.bitcast(step_counter(call.builder, call.object, call.row.lowering.op), ir::kUint);
}

Value append(IntrinsicCall& call) {
  call.builder.store(call.object, call[0]);
  return {};
}

Value consume(IntrinsicCall& call) {
  return call.builder.load(
      element_pointer(call.builder, call.object, step_counter(call.builder, call.object, Op::AtomicSubtract)));
}

constexpr ObjectSet kCounted = objects(RWStructuredBuffer, OrderedStructuredBuffer);
constexpr ObjectSet kStructured = kCounted | objects(StructuredBuffer);
constexpr ObjectSet kWritableRaw = objects(RWByteAddressBuffer, OrderedByteAddressBuffer);
constexpr ObjectSet kRaw = kWritableRaw | objects(ByteAddressBuffer);

constexpr Intrinsic kBufferMethods[] = {
    {"Load", "T(int, out uint?)", load_element, kStructured},
    {"Load", "T(uint, out uint?)", load_raw, kRaw, Rule::RawAccess},
    {"Load2", "uint2(uint, out uint?)", load_raw, kRaw},
    {"Load3", "uint3(uint, out uint?)", load_raw, kRaw},
    {"Load4", "uint4(uint, out uint?)", load_raw, kRaw},
    {"Store", "void(uint, T)", store_raw, kWritableRaw, Rule::RawAccess},
    {"Store2", "void(uint, uint2)", store_raw, kWritableRaw},
    {"Store3", "void(uint, uint3)", store_raw, kWritableRaw},
    {"Store4", "void(uint, uint4)", store_raw, kWritableRaw},
    {"GetDimensions", "void(out uint)", buffer_dimensions, kRaw},
    {"GetDimensions", "void(out uint, out uint)", buffer_dimensions,
     kStructured | objects(AppendStructuredBuffer, ConsumeStructuredBuffer)},
    {"IncrementCounter", "uint()", {count, Op::AtomicAdd}, kCounted},
    {"DecrementCounter", "uint()", {count, Op::AtomicSubtract}, kCounted},
    {"Append", "void(T)", append, objects(AppendStructuredBuffer), Rule::ClaimsElement},
    {"Consume", "T()", consume, objects(ConsumeStructuredBuffer)},
    {"InterlockedAdd", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicAdd}, kWritableRaw},
    {"InterlockedMin", "void(uint, int, out int?)", {atomic_raw, Op::AtomicMin}, kWritableRaw, Rule::Signed},
    {"InterlockedMin", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicMin}, kWritableRaw},
    {"InterlockedMax", "void(uint, int, out int?)", {atomic_raw, Op::AtomicMax}, kWritableRaw, Rule::Signed},
    {"InterlockedMax", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicMax}, kWritableRaw},
    {"InterlockedAnd", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicAnd}, kWritableRaw},
    {"InterlockedOr", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicOr}, kWritableRaw},
    {"InterlockedXor", "void(uint, uint, out uint?)", {atomic_raw, Op::AtomicXor}, kWritableRaw},
    {"InterlockedExchange", "void(uint, uint, out uint)", {atomic_raw, Op::AtomicExchange}, kWritableRaw},
    {"InterlockedCompareStore", "void(uint, uint, uint)", {atomic_raw, Op::AtomicCompareExchange}, kWritableRaw},
    {"InterlockedCompareExchange",
     "void(uint, uint, uint, out uint)",
     {atomic_raw, Op::AtomicCompareExchange},
     kWritableRaw},
    {"InterlockedExchangeFloat", "void(uint, float, out float)", {atomic_raw, Op::AtomicExchange}, kWritableRaw},
    {"InterlockedCompareStoreFloatBitwise",
     "void(uint, float, float)",
     {atomic_raw, Op::AtomicCompareExchange},
     kWritableRaw},
    {"InterlockedCompareExchangeFloatBitwise",
     "void(uint, float, float, out float)",
     {atomic_raw, Op::AtomicCompareExchange},
     kWritableRaw},
    {"InterlockedAdd64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicAdd}, kWritableRaw},
    {"InterlockedMin64", "void(uint, long, out long?)", {atomic_raw, Op::AtomicMin}, kWritableRaw, Rule::Signed},
    {"InterlockedMin64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicMin}, kWritableRaw},
    {"InterlockedMax64", "void(uint, long, out long?)", {atomic_raw, Op::AtomicMax}, kWritableRaw, Rule::Signed},
    {"InterlockedMax64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicMax}, kWritableRaw},
    {"InterlockedAnd64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicAnd}, kWritableRaw},
    {"InterlockedOr64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicOr}, kWritableRaw},
    {"InterlockedXor64", "void(uint, ulong, out ulong?)", {atomic_raw, Op::AtomicXor}, kWritableRaw},
    {"InterlockedExchange64", "void(uint, ulong, out ulong)", {atomic_raw, Op::AtomicExchange}, kWritableRaw},
    {"InterlockedCompareStore64", "void(uint, ulong, ulong)", {atomic_raw, Op::AtomicCompareExchange}, kWritableRaw},
    {"InterlockedCompareExchange64",
     "void(uint, ulong, ulong, out ulong)",
     {atomic_raw, Op::AtomicCompareExchange},
     kWritableRaw},
};

}  // namespace

Value element_pointer(ir::Builder& builder, Value buffer, Value index) {
  ir::TypeTable& types = builder.module.types;
  const ir::Type elements = types.array(builder.info_of(buffer).element, 0);
  return builder.access(builder.emit(Op::BufferData, types.pointer(elements), {buffer}), index);
}

Value claim_element(ir::Builder& builder, Value buffer) {
  return element_pointer(builder, buffer, step_counter(builder, buffer, Op::AtomicAdd));
}

std::span<const Intrinsic> buffer_methods() { return kBufferMethods; }

}  // namespace hlslc::frontend
