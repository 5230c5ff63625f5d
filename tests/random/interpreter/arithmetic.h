#pragma once

#include <array>

#include "tests/random/interpreter/module.h"

// What instructions do to one lane. The caller cuts each result down to its width.
namespace hlslc::testing::interpreter {

struct Lanes {
  std::array<Word, 4> operands;
  uint32_t bits;  // of the first operand
  uint32_t result_bits;
};

Word compute_core(spv::Op op, const Lanes& lanes);
// An instruction of GLSL.std.450.
Word compute_extended(uint32_t instruction, const Lanes& lanes);
// The operator of an atomic or of a subgroup reduction.
Word combine(spv::Op op, Word a, Word b, uint32_t bits);

}  // namespace hlslc::testing::interpreter
