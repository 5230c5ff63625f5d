#pragma once

#include "backend/interface/interface.h"
#include "backend/reflection.h"

namespace hlslc::backend {

// For a module that has been emitted, since that settles what is used.
reflection::Shader reflect_module(ir::Module& module, const Interface& interface);

}  // namespace hlslc::backend
