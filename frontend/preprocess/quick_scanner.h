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
// this finds where all tokens start in 64 bytes at once. It does nothing on processors other than x86.
class QuickScanner {
 public:
  explicit QuickScanner(SymbolTable& symbols) : symbols_(symbols) {}

  // From the end of a token at `offset` in `text`, appends tokens until anything unusual or a macro's name comes.
  // Returns the offset after the last.
  uint32_t copy_tokens(std::string_view text, uint32_t offset, SourceLocation start, const TokenSink& sink);

  // Must be told of each new macro, since the words that it remembers are known to be none.
  void forget(Symbol name);

 private:
  static constexpr int kRecentBits = 10;
  using Spelling = std::array<uint64_t, 2>;  // up to sixteen characters, padded with zeros
  struct RecentWord {
    Spelling spelling;
    Symbol symbol;
  };

  static Spelling spelling_at(const char* word, size_t length);
  static size_t slot_of(Spelling spelling);
  bool intern_plain(const char* word, size_t length, const TokenSink& sink, Symbol& symbol);

  SymbolTable& symbols_;
  std::array<RecentWord, size_t{1} << kRecentBits> recent_{};
};

}  // namespace hlslc::frontend
