#pragma once

#include <string>

#include "ir/module.h"

namespace hlslc::ir {

// The text form that docs/ir.md describes and `parse` reads. Functions without a body are left out.
std::string print(const Module& module);

}  // namespace hlslc::ir
