#pragma once

#include <span>

#include "ir/builder.h"

namespace hlslc::frontend {

// Emits an op on scalars or vectors. Where Vulkan leaves its result undefined, but the module's shader model gave one
// on Direct3D, the result is Direct3D's.
ir::Value emit_as_in_model(ir::Builder& builder, ir::Op op, ir::Type type, std::span<const ir::Value> operands,
                           uint32_t immediate = 0);

}  // namespace hlslc::frontend
