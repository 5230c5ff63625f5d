#pragma once

#include <span>

#include "frontend/preprocess/token.h"
#include "ir/module.h"

namespace hlslc::frontend {

// Parses and checks preprocessed tokens, which end with EndOfFile, and lowers what the entry points reach.
// Under an effect's profile there is no entry point, unless `effect_shader` picks one of Effect::shaders; then the
// module is that shader alone, with its `uniform` parameters replaced by their arguments.
void translate(std::span<const Token> tokens, ir::Module& module, std::optional<uint32_t> effect_shader = {});

}  // namespace hlslc::frontend
