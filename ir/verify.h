#pragma once

#include <string>

#include "ir/module.h"

namespace hlslc::ir {

// Describes the first fault in the structure, visibility or types of any function; empty when there is none.
std::string verify(const Module& module);

}  // namespace hlslc::ir
