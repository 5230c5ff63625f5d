#include "tests/random/interpreter/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "tests/random/bits.h"

namespace hlslc::testing::interpreter {
namespace {

Word compute_float(spv::Op op, const Lanes& lanes) {
  const double a = decode_float(lanes.operands[0], lanes.bits);
  const double b = decode_float(lanes.operands[1], lanes.bits);
  switch (op) {
    case spv::OpFNegate: return encode_float(-a, lanes.bits);
    case spv::OpFAdd: return encode_float(a + b, lanes.bits);
    case spv::OpFSub: return encode_float(a - b, lanes.bits);
    case spv::OpFMul:
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar: return encode_float(a * b, lanes.bits);
    case spv::OpFConvert: return encode_float(a, lanes.result_bits);
    case spv::OpConvertFToS:
      return std::abs(a) < std::ldexp(1, static_cast<int>(lanes.result_bits) - 1)
                 ? static_cast<Word>(static_cast<int64_t>(a))
                 : kGarbage;
    case spv::OpFOrdEqual: return a == b;
    case spv::OpFOrdNotEqual: return a < b || a > b;
    case spv::OpFUnordNotEqual: return a != b;
    case spv::OpFOrdLessThan: return a < b;
    case spv::OpFOrdLessThanEqual: return a <= b;
    case spv::OpFOrdGreaterThan: return a > b;
    case spv::OpFOrdGreaterThanEqual: return a >= b;
    default: throw std::runtime_error("the interpreter lacks opcode " + std::to_string(op));
  }
}

Word insert_bits(const Lanes& lanes) {
  const auto [base, inserted, offset, count] = lanes.operands;
  if (offset + count > lanes.bits) return kGarbage;
  const Word mask = count ? zero_extend(~Word{0}, static_cast<uint32_t>(count)) << offset : 0;
  return (base & ~mask) | (inserted << offset & mask);
}

// Undefined if the bounds are out of order.
Word clamp(uint32_t minimum, uint32_t maximum, const Lanes& lanes) {
  const auto apply = [&](uint32_t op, Word a, Word b) {
    return compute_extended(op, {{a, b}, lanes.bits, lanes.bits});
  };
  const auto [value, low, high, unused] = lanes.operands;
  return apply(maximum, low, high) == high ? apply(minimum, apply(maximum, value, low), high) : kGarbage;
}

}  // namespace

Word compute_core(spv::Op op, const Lanes& lanes) {
  const Word a = lanes.operands[0];
  const Word b = lanes.operands[1];
  const int64_t signed_a = sign_extend(a, lanes.bits);
  const int64_t signed_b = sign_extend(b, lanes.bits);
  switch (op) {
    case spv::OpIAdd: return a + b;
    case spv::OpISub: return a - b;
    case spv::OpIMul: return a * b;
    case spv::OpSNegate: return 0 - a;
    case spv::OpUDiv: return b ? a / b : kGarbage;
    case spv::OpUMod: return b ? a % b : kGarbage;
    case spv::OpSDiv: return signed_b == -1 ? 0 - a : b ? static_cast<Word>(signed_a / signed_b) : kGarbage;
    case spv::OpShiftLeftLogical: return b < lanes.bits ? a << b : kGarbage;
    case spv::OpShiftRightLogical: return b < lanes.bits ? a >> b : kGarbage;
    case spv::OpShiftRightArithmetic: return b < lanes.bits ? static_cast<Word>(signed_a >> b) : kGarbage;
    case spv::OpNot:
    case spv::OpLogicalNot: return ~a;
    case spv::OpBitwiseAnd:
    case spv::OpLogicalAnd: return a & b;
    case spv::OpBitwiseOr:
    case spv::OpLogicalOr: return a | b;
    case spv::OpBitwiseXor: return a ^ b;
    case spv::OpBitCount: return static_cast<Word>(std::popcount(a));
    case spv::OpBitFieldInsert: return insert_bits(lanes);
    case spv::OpIEqual:
    case spv::OpLogicalEqual: return a == b;
    case spv::OpINotEqual:
    case spv::OpLogicalNotEqual: return a != b;
    case spv::OpULessThan: return a < b;
    case spv::OpULessThanEqual: return a <= b;
    case spv::OpUGreaterThan: return a > b;
    case spv::OpUGreaterThanEqual: return a >= b;
    case spv::OpSLessThan: return signed_a < signed_b;
    case spv::OpSLessThanEqual: return signed_a <= signed_b;
    case spv::OpSGreaterThan: return signed_a > signed_b;
    case spv::OpSGreaterThanEqual: return signed_a >= signed_b;
    case spv::OpSelect: return a ? b : lanes.operands[2];
    case spv::OpUConvert: return a;
    case spv::OpSConvert: return static_cast<Word>(signed_a);
    case spv::OpConvertUToF: return encode_float(static_cast<double>(a), lanes.result_bits);
    case spv::OpConvertSToF: return encode_float(static_cast<double>(signed_a), lanes.result_bits);
    default: return compute_float(op, lanes);
  }
}

Word compute_extended(uint32_t instruction, const Lanes& lanes) {
  const Word a = lanes.operands[0];
  const Word b = lanes.operands[1];
  const uint32_t bits = lanes.bits;
  switch (instruction) {
    case GLSLstd450FAbs: return zero_extend(a, bits - 1);
    case GLSLstd450UMin: return std::min(a, b);
    case GLSLstd450UMax: return std::max(a, b);
    case GLSLstd450SMin: return sign_extend(a, bits) < sign_extend(b, bits) ? a : b;
    case GLSLstd450SMax: return sign_extend(a, bits) < sign_extend(b, bits) ? b : a;
    case GLSLstd450FMin:
    case GLSLstd450NMin: return decode_float(a, bits) < decode_float(b, bits) ? a : b;
    case GLSLstd450FMax:
    case GLSLstd450NMax: return decode_float(a, bits) <= decode_float(b, bits) ? b : a;
    case GLSLstd450UClamp: return clamp(GLSLstd450UMin, GLSLstd450UMax, lanes);
    case GLSLstd450SClamp: return clamp(GLSLstd450SMin, GLSLstd450SMax, lanes);
    case GLSLstd450FClamp:
    case GLSLstd450NClamp: return clamp(GLSLstd450FMin, GLSLstd450FMax, lanes);
    default: throw std::runtime_error("the interpreter lacks GLSL.std.450's " + std::to_string(instruction));
  }
}

Word combine(spv::Op op, Word a, Word b, uint32_t bits) {
  const Lanes lanes{{a, b}, bits, bits};
  switch (op) {
    case spv::OpAtomicExchange: return b;
    case spv::OpAtomicIAdd:
    case spv::OpGroupNonUniformIAdd: return a + b;
    case spv::OpGroupNonUniformIMul: return a * b;
    case spv::OpGroupNonUniformFAdd: return compute_float(spv::OpFAdd, lanes);
    case spv::OpAtomicAnd:
    case spv::OpGroupNonUniformBitwiseAnd:
    case spv::OpGroupNonUniformAll: return a & b;
    case spv::OpAtomicOr:
    case spv::OpGroupNonUniformBitwiseOr:
    case spv::OpGroupNonUniformAny: return a | b;
    case spv::OpAtomicXor:
    case spv::OpGroupNonUniformBitwiseXor: return a ^ b;
    case spv::OpAtomicUMin:
    case spv::OpGroupNonUniformUMin: return compute_extended(GLSLstd450UMin, lanes);
    case spv::OpAtomicUMax:
    case spv::OpGroupNonUniformUMax: return compute_extended(GLSLstd450UMax, lanes);
    case spv::OpAtomicSMin:
    case spv::OpGroupNonUniformSMin: return compute_extended(GLSLstd450SMin, lanes);
    case spv::OpAtomicSMax:
    case spv::OpGroupNonUniformSMax: return compute_extended(GLSLstd450SMax, lanes);
    case spv::OpGroupNonUniformFMin: return compute_extended(GLSLstd450FMin, lanes);
    case spv::OpGroupNonUniformFMax: return compute_extended(GLSLstd450FMax, lanes);
    default: throw std::runtime_error("the interpreter lacks opcode " + std::to_string(op));
  }
}

}  // namespace hlslc::testing::interpreter
