// Instructions whose result depends on their operands alone.

#include <algorithm>

#include "tests/random/bits.h"
#include "tests/random/interpreter/arithmetic.h"
#include "tests/random/interpreter/invocation.h"

namespace hlslc::testing::interpreter {

void Invocation::compute(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  const std::span<Word> result = value(instruction.result);
  switch (instruction.op) {
    case spv::OpCopyObject:
    case spv::OpCopyLogical:
    case spv::OpCompositeConstruct: {
      auto next = result.begin();
      for (const uint32_t part : operands) next = std::ranges::copy(value(part), next).out;
      break;
    }
    case spv::OpCompositeExtract:
      std::copy_n(&value(operands[0])[first_scalar(operands[0], operands.subspan(1))], result.size(), result.begin());
      break;
    case spv::OpCompositeInsert:
      std::ranges::copy(value(operands[1]), result.begin());
      std::ranges::copy(value(operands[0]), &result[first_scalar(operands[1], operands.subspan(2))]);
      break;
    case spv::OpVectorExtractDynamic: {
      const std::span<Word> vector = value(operands[0]);
      result[0] = scalar(operands[1]) < vector.size() ? vector[scalar(operands[1])] : kGarbage;
      break;
    }
    case spv::OpVectorInsertDynamic:
      std::ranges::copy(value(operands[0]), result.begin());
      if (scalar(operands[2]) < result.size()) result[scalar(operands[2])] = scalar(operands[1]);
      break;
    case spv::OpVectorShuffle: {
      const std::span<Word> first = value(operands[0]);
      for (size_t i = 0; i < result.size(); ++i) {
        const uint32_t pick = operands[2 + i];
        result[i] = pick == UINT32_MAX    ? kGarbage
                    : pick < first.size() ? first[pick]
                                          : value(operands[1])[pick - first.size()];
      }
      break;
    }
    case spv::OpTranspose: {
      const size_t columns = module_.type_of(instruction.result).count;
      const size_t rows = result.size() / columns;
      for (size_t i = 0; i < result.size(); ++i) result[i] = value(operands[0])[i % rows * columns + i / rows];
      break;
    }
    case spv::OpAny: result[0] = std::ranges::any_of(value(operands[0]), std::identity()); break;
    case spv::OpAll: result[0] = std::ranges::all_of(value(operands[0]), std::identity()); break;
    case spv::OpBitcast: bitcast(instruction); break;
    case spv::OpDot:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector: multiply_matrices(instruction); break;
    default: compute_by_lane(instruction);
  }
}

// A scalar operand goes with every lane.
void Invocation::compute_by_lane(const Instruction& instruction) {
  const bool is_extended = instruction.op == spv::OpExtInst;
  const std::span<const uint32_t> operands = instruction.operands.subspan(is_extended ? 2 : 0);
  const std::span<Word> result = value(instruction.result);
  const uint32_t result_bits = module_.type_of(instruction.result).bits;
  Lanes lanes{{}, module_.type_of(operands[0]).bits, result_bits ? result_bits : 64};
  for (size_t lane = 0; lane < result.size(); ++lane) {
    for (size_t i = 0; i < operands.size(); ++i) {
      const std::span<Word> operand = value(operands[i]);
      lanes.operands.at(i) = operand[operand.size() == 1 ? 0 : lane];
    }
    result[lane] = zero_extend(
        is_extended ? compute_extended(instruction.operands[1], lanes) : compute_core(instruction.op, lanes),
        lanes.result_bits);
  }
}

uint32_t Invocation::first_scalar(uint32_t composite, std::span<const uint32_t> indices) const {
  Pointer pointer;
  const Type* type = &module_.type_of(composite);
  for (const uint32_t index : indices) type = &step_into(pointer, *type, index);
  return pointer.offset;
}

void Invocation::bitcast(const Instruction& instruction) {
  const std::span<Word> source = value(instruction.operands[0]);
  const std::span<Word> result = value(instruction.result);
  const uint32_t source_bits = module_.type_of(instruction.operands[0]).bits;
  const uint32_t result_bits = module_.type_of(instruction.result).bits;
  const uint32_t step = std::min(source_bits, result_bits);
  std::ranges::fill(result, 0);
  for (uint32_t bit = 0; bit < source.size() * source_bits; bit += step) {
    result[bit / result_bits] |= zero_extend(source[bit / source_bits] >> bit % source_bits, step) << bit % result_bits;
  }
}

// Matrices are held by columns. A vector is a row on the left and a column on the right.
void Invocation::multiply_matrices(const Instruction& instruction) {
  const std::span<Word> left = value(instruction.operands[0]);
  const std::span<Word> right = value(instruction.operands[1]);
  const std::span<Word> result = value(instruction.result);
  const uint32_t bits = module_.type_of(instruction.result).bits;
  const size_t rows = instruction.op == spv::OpMatrixTimesVector ? result.size() : 1;
  const size_t terms = left.size() / rows;
  for (size_t i = 0; i < result.size(); ++i) {
    double sum = 0;
    for (size_t term = 0; term < terms; ++term) {
      sum += decode_float(left[term * rows + i % rows], bits) * decode_float(right[i / rows * terms + term], bits);
    }
    result[i] = encode_float(sum, bits);
  }
}

}  // namespace hlslc::testing::interpreter
