#pragma once

#include <vector>

#include "frontend/preprocess/token.h"
#include "support/source_file.h"

namespace hlslc::frontend {

// All the tokens of a file, active or not. A location here is an offset in the text, and a spelling is from `words`.
// An EndOfFile stands at the end of each directive's line and of the text. Its spelling is instead the position of the
// next directive, or of the last token.
struct ScannedFile final : SharedScan {
  std::vector<Token> tokens;  // none if the text ends inside a comment
  SymbolTable words;
};

// The scan that the compilations which read this file share. The second to come makes it, so that a lone compilation
// does not pay for inactive text. Null until then.
const ScannedFile* share_scan(const SourceFile& file);

}  // namespace hlslc::frontend
