#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

// Every place in the workspace that names one thing, under any permutation and in inactive text too. Two things count
// as one if a single place names both, as a line of a header or a macro may.
struct Usage {
  struct Place {
    Span span;
    bool is_declaration = false;
    bool is_pasted = false;    // `##` makes the name here from other text
    bool is_inferred = false;  // no analysis reached it, but nothing else has this name
  };

  // An analysis that saw some of the places.
  struct Witness {
    Setup setup;
    Snapshot replacements;
  };

  frontend::NameKind kind = frontend::NameKind::Variable;
  bool is_built_in = false;  // or declared on the command line
  std::vector<Place> places;
  std::vector<Span> doubtful;  // no analysis reached these, and they may name something else
  std::vector<Witness> witnesses;
};

// A call may take another overload in another permutation. To learn that, each listed one must be analysed, and the
// rest judged from the text.
enum class Overloads : uint8_t { AsFirstSeen, InEveryPermutation };

// It has no places if there is no name at the offset.
Usage find_usage(Workspace& workspace, const TextPtr& text, uint32_t offset,
                 Overloads overloads = Overloads::AsFirstSeen);

}  // namespace hlslc::lsp
