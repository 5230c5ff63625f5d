#pragma once

#include "support/options.h"
#include "tools/lsp/workspace/text.h"

namespace hlslc::lsp {

// What makes the preprocessor enter some inactive text, so that it can be analysed too.
struct ForcedBranch {
  TextPtr text;  // with the conditions around that place changed to 0 and 1, and every offset as it was
  // The macros that those conditions ask for. Other text under the same conditions is then entered too.
  std::vector<MacroDefinition> defines;
};

// None if no condition governs the offset.
std::optional<ForcedBranch> force_branch(const Text& text, uint32_t offset);

}  // namespace hlslc::lsp
