#pragma once

#include <array>
#include <span>
#include <vector>

#include "frontend/preprocess/macro.h"
#include "frontend/preprocess/scanner.h"

namespace hlslc::frontend {

struct TokenSink {
  std::vector<Token>& tokens;  // filled only within its capacity
  std::span<Macro* const> macros;
  bool packs_row_major;

  bool is_macro(Symbol name) const { return name.index < macros.size() && macros[name.index]; }
};

// A short cut for the commonest tokens. Scanning them a character at a time costs little but mispredicted branches, so
// this measures spaces and words sixteen bytes at once. It does nothing on processors other than x86.
class QuickScanner {
 public:
  explicit QuickScanner(SymbolTable& symbols) : symbols_(symbols) {}

  // From the end of a token at `offset` in `text`, appends tokens until anything unusual or a macro's name comes.
  // Returns the offset after the last.
  uint32_t copy_tokens(std::string_view text, uint32_t offset, SourceLocation start, const TokenSink& sink);

 private:
  // Up to sixteen characters, padded with zeros.
  struct RecentWord {
    std::array<uint64_t, 2> text;
    Symbol symbol;
  };

  Symbol intern(const char* word, size_t length);

  SymbolTable& symbols_;
  std::array<RecentWord, 1024> recent_{};
};

}  // namespace hlslc::frontend
