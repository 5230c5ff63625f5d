#pragma once

#include <string>

#include "frontend/check/typed_tree.h"
#include "frontend/preprocess/preprocess.h"
#include "ir/module.h"

namespace hlslc::frontend {

// Bytes that settle the module and its reflection, given the options: the source without its layout, and without the
// bodies that were never lowered. Debug information and the places in messages are not covered.
std::string take_fingerprint(const Preprocessed& preprocessed, const Program& program, const ir::Module& module);

}  // namespace hlslc::frontend
