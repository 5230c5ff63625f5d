#pragma once

#include <span>

#include "ir/module.h"

namespace hlslc::ir {

// The result of a pure op on constant operands, or none if only the device can compute it. Constant expressions and the
// optimiser both use this, so they cannot disagree.
Value fold_constants(Module& module, Op op, Type type, std::span<const Value> operands, uint32_t immediate);

}  // namespace hlslc::ir
