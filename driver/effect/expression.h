#pragma once

#include "ir/module.h"
#include "support/json.h"

namespace hlslc::driver {

// A value of an optimised state block as JSON: a scalar, or a list of them for anything larger. Each scalar is a
// number or, if it depends on parameters, an expression as docs/effects.md describes.
Json export_value(ir::Module& module, const ir::Body& body, ir::Value value, SourceLocation where);

}  // namespace hlslc::driver
