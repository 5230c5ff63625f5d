#pragma once

#include <string>

#include "ir/module.h"

namespace hlslc::ir {

// How an instruction's types differ from the signature in its op's row. Empty if they fit.
std::string signature_fault(const Module& module, const Body& body, const Instruction& instruction);

}  // namespace hlslc::ir
