#pragma once

#include "backend/interface/interface.h"
#include "backend/reflection.h"

namespace hlslc::backend {

// Call this after emitting the module, which determines what is used.
reflection::Shader reflect_module(ir::Module& module, const Interface& interface, bool with_payload);

}  // namespace hlslc::backend
