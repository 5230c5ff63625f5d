#pragma once

#include <string>
#include <vector>

#include "support/source_location.h"
#include "support/symbol.h"

namespace hlslc::frontend {

// What the preprocessor did that its tokens do not show. It is recorded only for an editor.
struct PreprocessorTrace {
  // A macro's name where it is defined, expanded, tested or undefined.
  struct MacroName {
    Symbol name;
    SourceRange range;          // an expansion's goes on to its closing parenthesis
    SourceLocation definition;  // of the name in the `#define` that is in force; none if there is none
    bool is_expanded = false;
  };

  struct Include {
    SourceRange range;  // of the file's name
    std::string name;
    std::string path;  // empty if it was not found
  };

  std::vector<MacroName> macro_names;
  std::vector<Include> includes;
  std::vector<SourceRange> skipped;  // from the line of the directive before the text to that of the one after it
};

}  // namespace hlslc::frontend
