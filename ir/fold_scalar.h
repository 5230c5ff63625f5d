#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ir/op.h"

namespace hlslc::ir {

using ScalarOperands = std::array<uint64_t, 4>;

// Folds one lane of a lanewise op. Operands and result are bit patterns, and the caller truncates the result to its
// width. Gives nothing where the result is undefined, as for an integer division by zero.
std::optional<uint64_t> fold_scalar(Op op, Scalar operand, Scalar result, const ScalarOperands& bits);

}  // namespace hlslc::ir
