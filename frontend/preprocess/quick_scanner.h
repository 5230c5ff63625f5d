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

// A fast path for the commonest tokens. Most of a character-by-character scanner's time goes on mispredicted branches,
// so this finds all token starts in 64 bytes at once with SSE2. It does nothing on other processors.
class QuickScanner {
 public:
  explicit QuickScanner(SymbolTable& symbols) : symbols_(symbols) {}

  // Appends tokens from `offset`, which must be the end of a token, until it meets a macro's name or anything unusual.
  // Returns the offset after the last one.
  uint32_t copy_tokens(std::string_view text, uint32_t offset, SourceLocation start, const TokenSink& sink);

  // Call this for each new macro, since `recent_` caches words as known not to be macros.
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
