#pragma once

#include "tools/lsp/workspace/text.h"

namespace hlslc::lsp {

// The comment above the declaration on this line, or else at the end of the line, without its markers.
std::string comment_for(const Text& text, uint32_t line);
bool is_in_comment(const Text& text, uint32_t offset);

}  // namespace hlslc::lsp
