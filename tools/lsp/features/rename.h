#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Renaming {
  std::vector<TextEdit> edits;
  std::vector<Span> doubtful;  // places that spell the old name, were left alone, and may need the new one
};

// The word that a rename at the offset would change, or none if there is no name there. Refuses a built-in name.
std::optional<Span> find_renamable(Workspace& workspace, const TextPtr& text, uint32_t offset);

// Refuses a rename that would change what the code means, or that would break the build's command lines.
Renaming plan_rename(Workspace& workspace, const TextPtr& text, uint32_t offset, const std::string& new_name);

}  // namespace hlslc::lsp
