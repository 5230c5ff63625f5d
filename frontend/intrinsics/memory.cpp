#include <bit>

#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/lower.h"

// Barriers, atomics and physical addresses.
namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

constexpr uint32_t kGroupMemory = spv::MemorySemanticsWorkgroupMemoryMask;
constexpr uint32_t kDeviceMemory =
    uint32_t{spv::MemorySemanticsUniformMemoryMask} | spv::MemorySemanticsImageMemoryMask;
constexpr uint32_t kGroupSync = 1U << 31;  // a bit that SPIR-V's memory semantics do not use

void emit_barrier(IntrinsicCall& call, uint32_t scope, uint32_t memory, bool synchronises) {
  const Value operands[] = {call.constants.uint32(spv::ScopeWorkgroup), call.constants.uint32(scope),
                            call.constants.uint32(memory ? memory | spv::MemorySemanticsAcquireReleaseMask : 0)};
  if (synchronises) {
    call.builder.emit(Op::ControlBarrier, ir::kVoid, operands);
  } else if (memory) {
    call.builder.emit(Op::MemoryBarrier, ir::kVoid, std::span(operands).last(2));
  }
}

Value fixed_barrier(IntrinsicCall& call) {
  const uint32_t detail = call.row.lowering.detail;
  emit_barrier(call, detail & kDeviceMemory ? spv::ScopeDevice : spv::ScopeWorkgroup, detail & ~kGroupSync,
               detail & kGroupSync);
  return {};
}

enum BarrierFlag : uint8_t { kSyncFlag = 1, kGroupScopeFlag = 2, kDeviceScopeFlag = 4 };

void emit_flagged_barrier(IntrinsicCall& call, uint32_t memory, uint32_t flags) {
  emit_barrier(call, flags & kDeviceScopeFlag ? spv::ScopeDevice : spv::ScopeWorkgroup, memory, flags & kSyncFlag);
}

// SPIR-V names no class of memory for a node's records, so they are ordered with the buffers.
Value flagged_barrier(IntrinsicCall& call) {
  enum : uint8_t { kUavFlag = 1, kGroupSharedFlag = 2, kNodeFlags = 4 | 8 };
  call.require_model(8);
  const uint32_t kinds = call.constant_argument(0);
  const uint32_t memory =
      (kinds & (kUavFlag | kNodeFlags) ? kDeviceMemory : 0) | (kinds & kGroupSharedFlag ? kGroupMemory : 0);
  emit_flagged_barrier(call, memory, call.constant_argument(1));
  return {};
}

Value object_barrier(IntrinsicCall& call) {
  call.require_model(8);
  const Type* object = call.source.operands[0]->type;
  const uint32_t flags = call.constant_argument(1);
  const bool is_of_thread = object->is(ObjectKind::ThreadInput) || object->is(ObjectKind::RWThreadInput) ||
                            object->is(ObjectKind::ThreadRecords);
  const bool is_of_device =
      !object->is_of_node() || object->is(ObjectKind::DispatchInput) || object->is(ObjectKind::RWDispatchInput);
  if (((flags & kGroupScopeFlag) && is_of_thread) || ((flags & kDeviceScopeFlag) && !is_of_device)) {
    call.builder.module.compilation.diagnostics.report(
        call.source.location,
        msg::barrier_scope_too_wide(is_of_thread ? "thread" : "group", info_of(object->object).name));
  }
  emit_flagged_barrier(call, kDeviceMemory, flags);
  return {};
}

Value atomic(IntrinsicCall& call) {
  emit_atomic(call, call[0]);
  return {};
}

// A pointer from the address in the first argument, with the alignment in the optional argument `alignment_index`.
Value address_data(IntrinsicCall& call, ir::Type type, size_t alignment_index) {
  ir::Builder& builder = call.builder;
  const uint32_t alignment = call[alignment_index] ? call.constant_argument(alignment_index) : 4;
  if (!std::has_single_bit(alignment) || alignment > INT32_MAX) {
    builder.module.compilation.diagnostics.report(call.source.range, msg::bad_load_alignment);
  }
  const Value address = builder.bitcast(call[0], builder.module.types.address(type, alignment));
  return builder.emit(Op::AddressData, builder.module.types.pointer(type), {address});
}

Value load_at_address(IntrinsicCall& call) { return call.builder.load(address_data(call, call.result, 1)); }

Value store_at_address(IntrinsicCall& call) {
  call.builder.store(address_data(call, call.builder.type_of(call[1]), 2), call[1]);
  return {};
}

Value cast_pointer(IntrinsicCall& call) { return call.builder.bitcast(call[0], call.result); }

constexpr Intrinsic kMemoryFunctions[] = {
    {"GroupMemoryBarrier", "void()", {fixed_barrier, kGroupMemory}},
    {"GroupMemoryBarrierWithGroupSync", "void()", {fixed_barrier, kGroupMemory | kGroupSync}},
    {"DeviceMemoryBarrier", "void()", {fixed_barrier, kDeviceMemory}},
    {"DeviceMemoryBarrierWithGroupSync", "void()", {fixed_barrier, kDeviceMemory | kGroupSync}},
    {"AllMemoryBarrier", "void()", {fixed_barrier, kDeviceMemory | kGroupMemory}},
    {"AllMemoryBarrierWithGroupSync", "void()", {fixed_barrier, kDeviceMemory | kGroupMemory | kGroupSync}},
    {"Barrier", "void(uint, uint)", flagged_barrier},
    {"Barrier", "void(T, uint)", object_barrier, 0, Rule::BarrierObject},
    {"InterlockedAdd", "void(ref I, I, out I?)", {atomic, Op::AtomicAdd}},
    {"InterlockedMin", "void(ref I, I, out I?)", {atomic, Op::AtomicMin}},
    {"InterlockedMax", "void(ref I, I, out I?)", {atomic, Op::AtomicMax}},
    {"InterlockedAnd", "void(ref I, I, out I?)", {atomic, Op::AtomicAnd}},
    {"InterlockedOr", "void(ref I, I, out I?)", {atomic, Op::AtomicOr}},
    {"InterlockedXor", "void(ref I, I, out I?)", {atomic, Op::AtomicXor}},
    {"InterlockedExchange", "void(ref N, N, out N)", {atomic, Op::AtomicExchange}},
    {"InterlockedCompareStore", "void(ref I, I, I)", {atomic, Op::AtomicCompareExchange}},
    {"InterlockedCompareExchange", "void(ref I, I, I, out I)", {atomic, Op::AtomicCompareExchange}},
    {"InterlockedCompareStoreFloatBitwise", "void(ref float, float, float)", {atomic, Op::AtomicCompareExchange}},
    {"InterlockedCompareExchangeFloatBitwise",
     "void(ref float, float, float, out float)",
     {atomic, Op::AtomicCompareExchange}},
    {"vk::RawBufferLoad", "T(ulong, uint?)", load_at_address, 0, Rule::RawAccess},
    {"vk::RawBufferStore", "void(ulong, T, uint?)", store_at_address, 0, Rule::RawAccess},
    {"vk::reinterpret_pointer_cast", "T(T)", cast_pointer, 0, Rule::PointerCast},
    {"vk::static_pointer_cast", "T(T)", cast_pointer, 0, Rule::StaticPointerCast},
};

}  // namespace

void emit_atomic(IntrinsicCall& call, Value pointer) {
  ir::Builder& builder = call.builder;
  const Op op = call.row.lowering.op;
  const ir::Type type = builder.type_of(call[1]);
  const bool compares = op == Op::AtomicCompareExchange;
  // Signedness matters only to min and max, so the other 32-bit atomics use the pointer's own type.
  const bool keeps_type =
      op == Op::AtomicMin || op == Op::AtomicMax || ir::bit_width(builder.info_of(call[1]).scalar) == 64;
  const ir::Type stored = keeps_type ? type : builder.info_of(pointer).element;
  const Value first = builder.bitcast(call[1], stored);
  const Value old = compares ? builder.emit(op, stored, {pointer, builder.bitcast(call[2], stored), first})
                             : builder.emit(op, stored, {pointer, first});
  if (const size_t output = compares ? 3 : 2; output < call.arguments.size())
    call.arguments[output] = builder.bitcast(old, type);
}

std::span<const Intrinsic> memory_intrinsics() { return kMemoryFunctions; }

}  // namespace hlslc::frontend
