#pragma once

#include <string_view>

#include "ir/module.h"

namespace hlslc::ir {

// Adds what `print` writes to an empty module. A fault is reported to the module's diagnostics, with its line.
// Only the syntax is checked; `verify` checks the rest.
bool parse(std::string_view text, Module& module);

}  // namespace hlslc::ir
