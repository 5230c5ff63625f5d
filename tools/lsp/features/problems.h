#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

struct Problem {
  struct Note {
    Span span;
    std::string text;
  };

  Span span;
  Severity severity;
  std::string text;
  std::string code;  // the warning's group, or else the message's id
  std::vector<Note> notes;
  std::vector<TextEdit> fix;
  std::string fix_title;
};

// The messages that belong in this file. An error in a file that it includes is shown at the `#include`. Without
// `is_complete`, they are only those of the analysis, which may have left other files' functions out.
std::vector<Problem> find_problems(Workspace& workspace, const TextPtr& text, bool is_complete);

}  // namespace hlslc::lsp
