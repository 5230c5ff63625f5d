#pragma once

#include <span>
#include <vector>

#include "frontend/preprocess/preprocess.h"
#include "support/source_manager.h"

namespace hlslc::frontend {

// What sharing needs to know of a source's tokens, found in one pass. One object serves a series of compilations that
// share their symbols and their files' locations, and it skips what a source has in common with the one before.
class TokenSurvey {
 public:
  struct Brace {
    uint32_t position;
    int32_t depth;   // after it
    uint64_t trail;  // a quick hash of the tokens up to it, with their locations
  };

  void take(std::span<const Token> tokens, const SymbolTable& symbols, const SourceManager& sources, Symbol word);

  // A run is the tokens that one file supplies, with its macros' expansions, until another file takes over.
  std::span<const uint32_t> run_ends() const { return run_ends_; }
  std::span<const Brace> braces() const { return std::span(braces_).first(blocks_.back().brace_count); }
  // The one that closes this opening brace, or null.
  const Brace* closing(const Brace* opening) const;
  // Where the word is first used, or else the end.
  uint32_t first_use_of_word() const { return first_use_; }
  uint64_t extend_trail(uint64_t trail, uint32_t position, const Token& token) const;

  // These two stand for all that the parser and the checker can tell from some tokens, apart from their places and
  // `Context::layout_reads`. They are the same in every process.
  std::string_view bytes(uint32_t first, uint32_t end) const {
    return {reinterpret_cast<const char*>(by_token_.data() + first), (end - first) * sizeof(uint64_t)};
  }
  uint64_t hash(uint32_t first, uint32_t end) const;
  // With their pragmas.
  std::vector<uint64_t> hash_runs(std::span<const KeptPragma> pragmas) const;

 private:
  // The pass after some number of tokens.
  struct Progress {
    uint32_t position = 0;
    uint32_t file_start = 0;
    size_t file_size = 0;
    uint64_t trail = 0;
    size_t brace_count = 0;
    size_t run_count = 0;
  };

  void keep_common_start(std::span<const Token> tokens, Symbol word);
  void take_block(std::span<const Token> tokens, const SourceManager& sources);

  std::vector<uint64_t> by_symbol_;
  std::vector<uint64_t> by_token_;
  std::vector<uint32_t> run_ends_;
  std::vector<Brace> braces_;
  std::vector<Token> tokens_;
  std::vector<Progress> blocks_{{}};
  Symbol word_;
  uint32_t first_use_ = 0;
};

}  // namespace hlslc::frontend
