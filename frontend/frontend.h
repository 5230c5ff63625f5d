#pragma once

#include <span>

#include "frontend/preprocess/token.h"
#include "ir/module.h"

namespace hlslc::frontend {

// Parses and checks preprocessed tokens, which end with EndOfFile, and lowers what the entry points reach.
void translate(std::span<const Token> tokens, ir::Module& module);

}  // namespace hlslc::frontend
