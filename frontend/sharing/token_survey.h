#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "frontend/preprocess/token.h"
#include "support/source_manager.h"

namespace hlslc::frontend {

// What sharing needs to know of a source's tokens, found in one pass. One object serves a series of compilations that
// share their symbols and their files' locations.
class TokenSurvey {
 public:
  // The tokens that one file supplies, with its macros' expansions, until another file takes over.
  struct Run {
    uint32_t end;
    SourceLocation start;  // of its first token that is not from a macro
  };

  struct Brace {
    uint32_t position;
    int32_t depth;   // after it
    uint64_t trail;  // a quick hash of the tokens up to it, with their locations
  };

  void take(std::span<const Token> tokens, const SymbolTable& symbols, const SourceManager& sources, Symbol word);

  std::span<const Run> runs() const { return runs_; }
  std::span<const Brace> braces() const { return std::span(braces_).first(brace_count_); }
  // The one that closes this opening brace, or null.
  const Brace* closing(const Brace* opening) const;
  // Where the word is first used, or else the end.
  uint32_t first_use_of_word() const { return first_use_; }
  uint64_t extend_trail(uint64_t trail, uint32_t position, const Token& token) const;

  // These two stand for all that the parser and the checker can tell from some tokens, apart from their places. They
  // are the same in every process.
  std::string_view bytes(uint32_t first, uint32_t end) const {
    return {reinterpret_cast<const char*>(by_token_.data() + first), (end - first) * sizeof(uint64_t)};
  }
  uint64_t hash(uint32_t first, uint32_t end) const;
  // Each covers the whole text of its run's file too, since some warnings depend on how code is laid out.
  std::vector<uint64_t> hash_runs(const SourceManager& sources);

 private:
  std::vector<uint64_t> by_symbol_;
  std::unordered_map<uint32_t, uint64_t> by_file_start_;

  std::vector<uint64_t> by_token_;
  std::vector<Run> runs_;
  std::vector<Brace> braces_;
  size_t brace_count_ = 0;
  uint32_t first_use_ = 0;
};

}  // namespace hlslc::frontend
