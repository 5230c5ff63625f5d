#include "frontend/intrinsics/intrinsic.h"
#include "ir/target.h"

// Vulkan's bit operations take 32-bit integers only, so other widths are widened or split.
namespace hlslc::frontend {
namespace {

using ir::Op;
using ir::Scalar;
using ir::Value;

Value with_constant(IntrinsicCall& call, Op op, Value value, double number) {
  return call.builder.binary(op, value, call.number(call.builder.type_of(value), number));
}

struct Halves {
  Value low;
  Value high;
};

Halves halves_of(IntrinsicCall& call, Value wide) {
  const Value bits = call.builder.convert(wide, Scalar::U64);
  const Value low = call.builder.convert(bits, Scalar::U32);
  return {low, call.builder.convert(with_constant(call, Op::ShiftRight, bits, 32), Scalar::U32)};
}

Value zero_extended(ir::Builder& builder, Value value) {
  const uint32_t width = ir::bit_width(builder.info_of(value).scalar);
  return builder.convert(builder.convert(value, ir::integer_scalar(width, false)), Scalar::U32);
}

uint32_t width_of(const IntrinsicCall& call) { return ir::bit_width(call.builder.info_of(call[0]).scalar); }

Value reinterpret(IntrinsicCall& call) { return call.builder.bitcast(call[0], call.result); }

Value join_double(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return call.by_lane([&](uint32_t i) {
    const Value words =
        builder.construct(ir::numeric_type(Scalar::U32, 2), {builder.extract(call[0], i), builder.extract(call[1], i)});
    return builder.bitcast(words, ir::numeric_type(Scalar::F64));
  });
}

Value split_double(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const uint32_t lanes = builder.info_of(call[0]).count;
  SmallVector<Value, 4> words[2];
  for (uint32_t i = 0; i < lanes; ++i) {
    const Value pair = builder.bitcast(builder.extract(call[0], i), ir::numeric_type(Scalar::U32, 2));
    for (uint32_t half = 0; half < 2; ++half) words[half].push_back(builder.extract(pair, half));
  }
  for (uint32_t half = 0; half < 2; ++half)
    call.arguments[half + 1] = builder.construct(ir::numeric_type(Scalar::U32, lanes), words[half]);
  return {};
}

Value from_half_bits(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return call.by_lane([&](uint32_t i) {
    return builder.extract(
        builder.emit(Op::UnpackHalf2, ir::numeric_type(Scalar::F32, 2), {builder.extract(call[0], i)}), 0);
  });
}

Value to_half_bits(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  return call.by_lane([&](uint32_t i) {
    const Value pair =
        builder.construct(ir::numeric_type(Scalar::F32, 2), {builder.extract(call[0], i), call.number(ir::kFloat, 0)});
    return builder.emit(Op::PackHalf2, ir::kUint, {pair});
  });
}

Value count_bits(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  if (width_of(call) < 64) return builder.unary(Op::CountBits, zero_extended(builder, call[0]));
  const auto [low, high] = halves_of(call, call[0]);
  const Value in_low = builder.unary(Op::CountBits, low);
  return builder.binary(Op::Add, in_low, builder.unary(Op::CountBits, high));
}

Value reverse_bits(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Scalar scalar = builder.info_of(call[0]).scalar;
  if (width_of(call) == 32) return builder.unary(Op::ReverseBits, call[0]);
  if (width_of(call) == 16) {
    return builder.convert(
        with_constant(call, Op::ShiftRight, builder.unary(Op::ReverseBits, zero_extended(builder, call[0])), 16),
        scalar);
  }
  const auto [low, high] = halves_of(call, call[0]);
  const Value new_high =
      with_constant(call, Op::ShiftLeft, builder.convert(builder.unary(Op::ReverseBits, low), Scalar::U64), 32);
  return builder.convert(
      builder.binary(Op::Or, new_high, builder.convert(builder.unary(Op::ReverseBits, high), Scalar::U64)), scalar);
}

// firstbitlow and firstbithigh. A 64-bit value is searched in halves. OR-ing 32 into the high half's result adds 32 to
// a position, and leaves "not found" (all ones) unchanged.
Value find_bit(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Op op = call.row.lowering.op;
  const bool has_sign = ir::is_signed(builder.info_of(call[0]).scalar);
  if (width_of(call) < 64) {
    return builder.convert(builder.unary(op, builder.convert(call[0], ir::integer_scalar(32, has_sign))), Scalar::U32);
  }
  Value bits = call[0];
  if (op == Op::HighestBit && has_sign)
    bits = builder.binary(Op::Xor, bits, with_constant(call, Op::ShiftRight, bits, 63));
  const auto [low, high] = halves_of(call, bits);
  const Value in_low = builder.unary(op, low);
  const Value in_high = with_constant(call, Op::Or, builder.unary(op, high), 32);
  if (op == Op::LowestBit) return builder.binary(Op::Min, in_low, in_high);
  return builder.select(builder.convert(high, Scalar::Bool), in_high, in_low);
}

// The four bytes of a word, sign- or zero-extended according to `scalar`.
Value bytes_of(IntrinsicCall& call, Value word, Scalar scalar) {
  ir::Builder& builder = call.builder;
  const ir::Type type = ir::numeric_type(scalar, 4);
  SmallVector<Value, 4> shifts;
  for (uint32_t i = 0; i < 4; ++i) shifts.push_back(call.constants.scalar(scalar, 24 - 8 * i));
  const Value at_top = builder.binary(Op::ShiftLeft, builder.splat(builder.convert(word, scalar), 4),
                                      call.constants.composite(type, shifts));
  return with_constant(call, Op::ShiftRight, at_top, 24);
}

Value sum_of_lanes(ir::Builder& builder, Value sum, Value vector) {
  for (uint32_t i = 0; i < builder.info_of(vector).count; ++i)
    sum = builder.binary(Op::Add, sum, builder.extract(vector, i));
  return sum;
}

Value unpack_bytes(IntrinsicCall& call) {
  const Scalar scalar = call.builder.module.types[call.result].scalar;
  return call.builder.convert(bytes_of(call, call[0], ir::integer_scalar(32, ir::is_signed(scalar))), scalar);
}

enum Clamping : uint8_t { kNone, kToUnsigned, kToSigned };

Value pack_bytes(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  Value lanes = builder.convert(call[0], Scalar::I32);
  if (call.row.lowering.detail != kNone) {
    const ir::Type type = builder.type_of(lanes);
    const int least = call.row.lowering.detail == kToSigned ? -128 : 0;
    lanes = builder.emit(Op::Clamp, type, {lanes, call.number(type, least), call.number(type, least + 255)});
  }
  lanes = builder.convert(lanes, Scalar::U32);
  Value word = builder.extract(lanes, 0);
  for (uint32_t i = 1; i < 4; ++i) {
    word = builder.emit(Op::InsertBits, ir::kUint,
                        {word, builder.extract(lanes, i), call.constants.uint32(8 * i), call.constants.uint32(8)});
  }
  return word;
}

Value dot_bytes(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Scalar scalar = builder.info_of(call[2]).scalar;
  const bool folds = call[0].is_constant() && call[1].is_constant();
  if (!folds && ir::has_integer_dot_product(builder.module.compilation.options)) {
    const Value left = builder.convert(call[0], scalar);
    return builder.binary(Op::Add, builder.binary(Op::DotBytes, left, builder.convert(call[1], scalar)), call[2]);
  }
  const Value left = bytes_of(call, call[0], scalar);
  return sum_of_lanes(builder, call[2], builder.binary(Op::Multiply, left, bytes_of(call, call[1], scalar)));
}

Value dot_halves(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value product =
      builder.emit(Op::Dot, ir::kFloat, {builder.convert(call[0], Scalar::F32), builder.convert(call[1], Scalar::F32)});
  return builder.binary(Op::Add, product, call[2]);
}

// msad4: sums of absolute differences between the reference's non-zero bytes and four windows into the source's eight.
Value masked_differences(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value reference = bytes_of(call, call[0], Scalar::U32);
  const Value counts = builder.convert(reference, Scalar::Bool);
  const Value low = builder.extract(call[1], 0);
  const Value high = builder.extract(call[1], 1);
  return call.by_lane([&](uint32_t i) {
    Value window = with_constant(call, Op::ShiftRight, low, 8 * i);
    if (i > 0) window = builder.binary(Op::Or, window, with_constant(call, Op::ShiftLeft, high, 32 - 8 * i));
    const Value source = bytes_of(call, window, Scalar::U32);
    const Value larger = builder.binary(Op::Max, reference, source);
    const Value difference = builder.binary(Op::Subtract, larger, builder.binary(Op::Min, reference, source));
    const Value masked = builder.select(counts, difference, call.number(call.result, 0));
    return sum_of_lanes(builder, builder.extract(call[2], i), masked);
  });
}

Value add_word_pairs(IntrinsicCall& call) {
  ir::Builder& builder = call.builder;
  const Value sums = builder.binary(Op::Add, call[0], call[1]);
  const Value carries = builder.convert(builder.compare(Op::Less, sums, call[0]), Scalar::U32);
  return call.by_lane([&](uint32_t i) {
    const Value sum = builder.extract(sums, i);
    return i % 2 ? builder.binary(Op::Add, sum, builder.extract(carries, i - 1)) : sum;
  });
}

constexpr Intrinsic kBitFunctions[] = {
    {"asfloat", "float*(W*)", reinterpret},
    {"asint", "int*(W*)", reinterpret},
    {"asuint", "uint*(W*)", reinterpret},
    {"asuint", "void(double*, out uint*, out uint*)", split_double},
    {"asdouble", "double*(uint*, uint*)", join_double},
    {"asfloat16", "half*(H*)", reinterpret},
    {"asint16", "short*(H*)", reinterpret},
    {"asuint16", "ushort*(H*)", reinterpret},
    {"f16tof32", "float*(uint*)", from_half_bits},
    {"f32tof16", "uint*(float*)", to_half_bits},
    {"countbits", "uint*(I*)", count_bits},
    {"reversebits", "I*(I*)", reverse_bits},
    {"firstbitlow", "uint*(I*)", {find_bit, Op::LowestBit}},
    {"firstbithigh", "uint*(I*)", {find_bit, Op::HighestBit}},
    {"unpack_s8s16", "short4(bytes)", unpack_bytes},
    {"unpack_u8u16", "ushort4(ubytes)", unpack_bytes},
    {"unpack_s8s32", "int4(bytes)", unpack_bytes},
    {"unpack_u8u32", "uint4(ubytes)", unpack_bytes},
    {"pack_s8", "bytes(I4)", {pack_bytes, kNone}},
    {"pack_u8", "ubytes(I4)", {pack_bytes, kNone}},
    {"pack_clamp_s8", "bytes(I4)", {pack_bytes, kToSigned}, 0, Rule::Signed},
    {"pack_clamp_u8", "ubytes(I4)", {pack_bytes, kToUnsigned}, 0, Rule::Signed},
    {"dot4add_i8packed", "int(uint, uint, int)", dot_bytes},
    {"dot4add_u8packed", "uint(uint, uint, uint)", dot_bytes},
    {"dot2add", "float(half2, half2, float)", dot_halves},
    {"msad4", "uint4(uint, uint2, uint4)", masked_differences},
    {"AddUint64", "uint2(uint2, uint2)", add_word_pairs},
    {"AddUint64", "uint4(uint4, uint4)", add_word_pairs},
};

}  // namespace

std::span<const Intrinsic> bit_intrinsics() { return kBitFunctions; }

}  // namespace hlslc::frontend
