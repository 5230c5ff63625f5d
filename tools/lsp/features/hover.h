#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Hover {
  struct Paragraph {
    std::string text;
    bool is_code = false;
  };

  Span span;
  std::vector<Paragraph> paragraphs;
};

std::optional<Hover> find_hover(Workspace& workspace, const TextPtr& text, uint32_t offset);

struct InlayHint {
  Span place;  // empty, at the end of the declarator
  std::string label;
  std::string tooltip;
};

// The bindings, offsets and locations of what is declared in the span.
std::vector<InlayHint> find_inlay_hints(Workspace& workspace, const Span& span);

}  // namespace hlslc::lsp
