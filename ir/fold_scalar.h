#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "ir/op.h"

namespace hlslc::ir {

using ScalarOperands = std::array<uint64_t, 4>;

// One lane of a lanewise op, from and to the bits of scalars; the caller cuts the result to its width.
// Gives nothing where the language defines no result, as for an integer divided by zero.
std::optional<uint64_t> fold_scalar(Op op, Scalar operand, Scalar result, const ScalarOperands& bits);

}  // namespace hlslc::ir
