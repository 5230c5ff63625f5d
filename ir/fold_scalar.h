#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ir/op.h"

namespace hlslc::ir {

using ScalarOperands = std::array<uint64_t, 4>;

// The bits of a computed float. Hosts make different NaNs, so each becomes the same one.
uint64_t bits_from_result(Scalar scalar, double number);

// Folds one lane of a lanewise op. Operands and result are bit patterns, and the caller truncates the result to its
// width. Gives nothing where the result is undefined, as for an integer division by zero.
std::optional<uint64_t> fold_scalar(Op op, Scalar operand, Scalar result, const ScalarOperands& bits);

}  // namespace hlslc::ir
