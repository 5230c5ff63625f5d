#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct SignatureHelp {
  struct Overload {
    frontend::CallSignature signature;
    std::string comment;
  };

  std::vector<Overload> overloads;
  size_t likeliest = 0;
  size_t argument = 0;  // the one that holds the offset
};

// For the innermost call around the offset, which need not be closed.
std::optional<SignatureHelp> find_signature_help(Workspace& workspace, const TextPtr& text, uint32_t offset);

}  // namespace hlslc::lsp
