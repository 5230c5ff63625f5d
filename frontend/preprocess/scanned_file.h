#pragma once

#include <vector>

#include "frontend/preprocess/token.h"
#include "support/source_file.h"

namespace hlslc::frontend {

// All the tokens of a file, including inactive text. A location here is an offset in the text, and a spelling is from
// `words`. An EndOfFile token ends each directive's line, and the text. In place of a spelling it holds the index of
// the next directive, or of the last token, so that inactive text can be skipped at once.
struct ScannedFile final : SharedScan {
  std::vector<Token> tokens;  // none if the text ends inside a comment
  SymbolTable words;
};

// The scan that all compilations of this file share, or null. Only the second reader makes it, so that a single
// compilation does not pay for scanning inactive text.
const ScannedFile* share_scan(const SourceFile& file);

}  // namespace hlslc::frontend
