#pragma once

#include <vector>

#include "backend/interface/interface.h"

namespace hlslc::backend {

// The SPIR-V for an optimised and lowered module. It means nothing if errors were reported.
std::vector<uint32_t> emit_module(ir::Module& module, Interface& interface);

}  // namespace hlslc::backend
