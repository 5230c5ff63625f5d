#pragma once

#include <span>

#include "ir/module.h"

namespace hlslc::ir {

// The constant that a pure op gives for constant operands, or none if it has to be left to the device.
// Constant expressions and the optimiser both come here.
Value fold_constants(Module& module, Op op, Type type, std::span<const Value> operands, uint32_t immediate);

}  // namespace hlslc::ir
