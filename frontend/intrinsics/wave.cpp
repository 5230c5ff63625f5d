#include "frontend/intrinsics/intrinsic.h"

namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Value;

constexpr uint32_t kReduce = spv::GroupOperationReduce;
constexpr uint32_t kPrefix = spv::GroupOperationExclusiveScan;
constexpr uint32_t kPartitionedPrefix = spv::GroupOperationPartitionedExclusiveScanNV;

// The row names the op for signed integers. This picks the variant for the argument's type.
Value arithmetic(IntrinsicCall& call) {
  const ir::Scalar scalar = call.builder.info_of(call[0]).scalar;
  Op op = call.row.lowering.op;
  if (op == Op::WaveSum && ir::is_float(scalar)) op = Op::WaveFloatSum;
  if (op == Op::WaveProduct && ir::is_float(scalar)) op = Op::WaveFloatProduct;
  if (op == Op::WaveSignedMin && !ir::is_signed(scalar))
    op = ir::is_float(scalar) ? Op::WaveFloatMin : Op::WaveUnsignedMin;
  if (op == Op::WaveSignedMax && !ir::is_signed(scalar))
    op = ir::is_float(scalar) ? Op::WaveFloatMax : Op::WaveUnsignedMax;
  return call.builder.emit(op, call.result, call.arguments, call.row.lowering.detail);
}

Value all_equal(IntrinsicCall& call) {
  return call.by_lane(
      [&](uint32_t i) { return call.builder.emit(Op::WaveAllEqual, ir::kBool, {call.builder.extract(call[0], i)}); });
}

Value count_lanes(IntrinsicCall& call) {
  const Value ballot = call.builder.emit(Op::WaveBallot, ir::numeric_type(ir::Scalar::U32, 4), {call[0]});
  return call.builder.emit(Op::WaveBallotCount, ir::kUint, {ballot}, call.row.lowering.detail);
}

Value count_partition(IntrinsicCall& call) {
  return call.builder.emit(Op::WaveSum, ir::kUint, {call.builder.convert(call[0], ir::Scalar::U32), call[1]},
                           kPartitionedPrefix);
}

Value match(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const ir::TypeInfo info = builder.info_of(call[0]);
  if (info.kind <= ir::TypeKind::Vector) return builder.emit(Op::WaveMatch, call.result, {call[0]});
  Value lanes;
  for (uint32_t i = 0; i < info.count; ++i) {
    const Value in_row = builder.emit(Op::WaveMatch, call.result, {builder.extract(call[0], i)});
    lanes = lanes ? builder.binary(Op::And, lanes, in_row) : in_row;
  }
  return lanes;
}

Value swap_in_quad(IntrinsicCall& call) {
  return call.builder.emit(Op::QuadSwap, call.result, {call[0], call.constants.uint32(call.row.lowering.detail)});
}

constexpr Intrinsic kWaveFunctions[] = {
    {"WaveGetLaneCount", "uint()", {Op::BuiltIn, spv::BuiltInSubgroupSize}},
    {"WaveGetLaneIndex", "uint()", {Op::BuiltIn, spv::BuiltInSubgroupLocalInvocationId}},
    {"WaveIsFirstLane", "bool()", Op::WaveElect},
    {"WaveActiveAnyTrue", "bool(bool)", Op::WaveAny},
    {"WaveActiveAllTrue", "bool(bool)", Op::WaveAll},
    {"WaveActiveAllEqual", "bool*(A*)", all_equal},
    {"WaveActiveAllEqualBool", "bool(bool)", Op::WaveAllEqual},
    {"WaveActiveBallot", "uint4(bool)", Op::WaveBallot},
    {"WaveReadLaneAt", "A*(A*, uint)", Op::WaveShuffle},
    {"WaveReadLaneFirst", "A*(A*)", Op::WaveFirst},
    {"WaveActiveCountBits", "uint(bool)", {count_lanes, kReduce}},
    {"WaveActiveSum", "N*(N*)", {arithmetic, Op::WaveSum, kReduce}},
    {"WaveActiveProduct", "N*(N*)", {arithmetic, Op::WaveProduct, kReduce}},
    {"WaveActiveMin", "N*(N*)", {arithmetic, Op::WaveSignedMin, kReduce}},
    {"WaveActiveMax", "N*(N*)", {arithmetic, Op::WaveSignedMax, kReduce}},
    {"WaveActiveBitAnd", "I*(I*)", {Op::WaveAnd, kReduce}, 0, Rule::NoFloats},
    {"WaveActiveBitOr", "I*(I*)", {Op::WaveOr, kReduce}, 0, Rule::NoFloats},
    {"WaveActiveBitXor", "I*(I*)", {Op::WaveXor, kReduce}, 0, Rule::NoFloats},
    {"WavePrefixCountBits", "uint(bool)", {count_lanes, kPrefix}},
    {"WavePrefixSum", "N*(N*)", {arithmetic, Op::WaveSum, kPrefix}},
    {"WavePrefixProduct", "N*(N*)", {arithmetic, Op::WaveProduct, kPrefix}},
    {"WaveMatch", "uint4(A*)", match, 0, Rule::Reduces},
    {"WaveMultiPrefixSum", "N*(N*, uint4)", {arithmetic, Op::WaveSum, kPartitionedPrefix}},
    {"WaveMultiPrefixProduct", "N*(N*, uint4)", {arithmetic, Op::WaveProduct, kPartitionedPrefix}},
    {"WaveMultiPrefixBitAnd", "I*(I*, uint4)", {Op::WaveAnd, kPartitionedPrefix}, 0, Rule::NoFloats},
    {"WaveMultiPrefixBitOr", "I*(I*, uint4)", {Op::WaveOr, kPartitionedPrefix}, 0, Rule::NoFloats},
    {"WaveMultiPrefixBitXor", "I*(I*, uint4)", {Op::WaveXor, kPartitionedPrefix}, 0, Rule::NoFloats},
    {"WaveMultiPrefixCountBits", "uint(bool, uint4)", count_partition},
    {"QuadReadLaneAt", "A*(A*, uint)", Op::QuadBroadcast},
    {"QuadReadAcrossX", "A*(A*)", {swap_in_quad, 0}},
    {"QuadReadAcrossY", "A*(A*)", {swap_in_quad, 1}},
    {"QuadReadAcrossDiagonal", "A*(A*)", {swap_in_quad, 2}},
    {"QuadAny", "bool(bool)", Op::QuadAny},
    {"QuadAll", "bool(bool)", Op::QuadAll},
};

}  // namespace

std::span<const Intrinsic> wave_intrinsics() { return kWaveFunctions; }

}  // namespace hlslc::frontend
