#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Disassembly {
  std::string entry_point;
  std::string text;
};

// The SPIR-V of the entry point around the offset, or else of the only one. Refuses if it does not compile.
Disassembly disassemble_entry_point(Workspace& workspace, const TextPtr& text, uint32_t offset);

}  // namespace hlslc::lsp
