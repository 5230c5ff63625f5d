#pragma once

#include "tools/lsp/workspace/workspace.h"

// What is shown of a whole file: its colours and its folds.
namespace hlslc::lsp {

struct ColouredSpan {
  uint32_t begin;
  uint32_t end;                            // on the same line
  std::optional<frontend::NameKind> kind;  // none for a line of inactive text
  bool is_declaration = false;
  bool is_read_only = false;
};

// In order, and without overlaps.
std::vector<ColouredSpan> find_colours(Workspace& workspace, const TextPtr& text);

struct Fold {
  enum class Kind : uint8_t { Code, Comment, Includes, Region };

  uint32_t first_line;
  uint32_t last_line;
  Kind kind;
};

std::vector<Fold> find_folds(const Text& text);

}  // namespace hlslc::lsp
