#pragma once

#include <span>
#include <string>

#include "backend/reflection.h"
#include "driver/inspector.h"
#include "frontend/preprocess/token.h"

namespace hlslc::driver {

// Compiles a whole effect into the result's manifest and modules, which are named after `stem`.
void compile_effect(Compilation& compilation, std::span<const frontend::Token> tokens, const Products& products,
                    std::string_view stem, Inspector& inspector, Result& result);

// A shader's reflection as JSON, with the states that its source gives its samplers.
std::string reflection_text(ir::Module& module, const backend::reflection::Shader& shader);
std::string reflection_header(const ir::Module& module, const backend::reflection::Shader& shader,
                              std::string_view stem, const Products& products);

}  // namespace hlslc::driver
