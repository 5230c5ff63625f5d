#pragma once

#include "backend/reflection.h"
#include "tools/lsp/workspace/module.h"

namespace hlslc::lsp {

// Adds those that the list lacks.
void add_placements(const backend::reflection::Shader& shader, const SourceManager& sources, const Inputs& inputs,
                    const Setup& setup, std::vector<Placement>& placements);

}  // namespace hlslc::lsp
