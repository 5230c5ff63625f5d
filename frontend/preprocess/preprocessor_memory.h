#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "support/symbol.h"

namespace hlslc::frontend {

// What the preprocessor can keep between compilations that share their symbols and their files' locations.
struct PreprocessorMemory {
  // ScanInUse::symbols, by a file's first location.
  std::unordered_map<uint32_t, std::shared_ptr<std::vector<Symbol>>> adopted_words;
  size_t last_token_count = 0;
};

}  // namespace hlslc::frontend
