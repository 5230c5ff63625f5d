#pragma once

#include "backend/interface/interface.h"

namespace hlslc::backend {

// The relaxed rules keep a vector inside 16 bytes of its own struct, but may then put that struct where the vector
// crosses a boundary after all. Reports that for the buffers that the emitted module uses.
void check_straddling_vectors(const ir::Module& module, const Interface& interface);

}  // namespace hlslc::backend
