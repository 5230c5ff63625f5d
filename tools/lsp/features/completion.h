#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Completions {
  Span replaced;                            // what is typed so far
  std::vector<frontend::Completion> items;  // the best first
  bool is_cut_short = false;
};

// `trigger` is the punctuation whose typing caused the request, or 0.
Completions find_completions(Workspace& workspace, const TextPtr& text, uint32_t offset, char trigger);

}  // namespace hlslc::lsp
