#include "frontend/sharing/token_survey.h"

#include <algorithm>
#include <array>
#include <bit>

#include "support/digest.h"
#include "support/hash_index.h"

namespace hlslc::frontend {
namespace {

// Its kind and flags.
uint32_t first_word_of(const Token& token) { return std::bit_cast<std::array<uint32_t, 3>>(token)[0]; }

uint64_t next_trail(uint64_t trail, uint64_t hash, const Token& token) {
  return std::rotl(trail, 5) + (hash + token.location.index);
}

}  // namespace

void TokenSurvey::take(std::span<const Token> tokens, const SymbolTable& symbols, const SourceManager& sources,
                       Symbol word) {
  for (auto i = static_cast<uint32_t>(by_symbol_.size()); i < symbols.size(); ++i)
    by_symbol_.push_back(short_digest_of(symbols.text({i})));
  const auto count = static_cast<uint32_t>(tokens.size());
  if (by_token_.size() < count) by_token_.resize(count);
  run_ends_.clear();
  brace_count_ = 0;
  first_use_ = count;

  constexpr uint32_t kBlock = 1024;
  const uint32_t unread_flags = first_word_of({.follows_space = true, .never_expands = true});
  const uint64_t* const by_symbol = by_symbol_.data();
  uint64_t* const by_token = by_token_.data();
  uint32_t file_start = 0;
  size_t file_size = 0;
  uint64_t trail = 0;
  for (uint32_t block = 0; block < count; block += kBlock) {
    if (braces_.size() < brace_count_ + kBlock) braces_.resize(brace_count_ + kBlock);
    Brace* brace = braces_.data() + brace_count_;
    for (uint32_t i = block, end = std::min(block + kBlock, count); i < end; ++i) {
      const Token& token = tokens[i];
      const uint32_t traits = first_word_of(token) & ~unread_flags;
      trail = next_trail(trail, by_token[i] = by_symbol[token.spelling.index] + traits, token);
      // Every token is written, and only a brace is kept, since a branch here could not be predicted.
      brace->position = i;
      brace->trail = trail;
      brace += token.kind == TokenKind::LeftBrace || token.kind == TokenKind::RightBrace;
      if (token.spelling == word) [[unlikely]]
        first_use_ = std::min(first_use_, i);
      if ((token.location.index - file_start < file_size) == (token.location.index < kFirstExpansionLocation))
          [[likely]]
        continue;
      file_start = sources.start_of_file(token.location).index;
      file_size = sources.text_from({file_start}).size() + 1;
      if (i > 0) run_ends_.push_back(i);
    }
    brace_count_ = brace - braces_.data();
  }
  run_ends_.push_back(count);
  int32_t depth = 0;
  for (Brace& brace : std::span(braces_).first(brace_count_))
    brace.depth = depth += tokens[brace.position].kind == TokenKind::LeftBrace ? 1 : -1;
}

const TokenSurvey::Brace* TokenSurvey::closing(const Brace* opening) const {
  const Brace* const end = braces_.data() + brace_count_;
  const Brace* found = std::ranges::find(opening, end, opening->depth - 1, &Brace::depth);
  return found == end ? nullptr : found;
}

uint64_t TokenSurvey::extend_trail(uint64_t trail, uint32_t position, const Token& token) const {
  return next_trail(trail, by_token_[position], token);
}

uint64_t TokenSurvey::hash(uint32_t first, uint32_t end) const { return short_digest_of(bytes(first, end)); }

std::vector<uint64_t> TokenSurvey::hash_runs(std::span<const KeptPragma> pragmas) const {
  std::vector<uint64_t> hashes;
  auto pragma = pragmas.begin();
  uint32_t first = 0;
  for (const uint32_t end : run_ends_) {
    uint64_t& run = hashes.emplace_back(hash(first, end));
    for (; pragma != pragmas.end() && pragma->next_token < end; ++pragma)
      run = hash_combine(run + (pragma->next_token - first), short_digest_of(pragma->text));
    first = end;
  }
  return hashes;
}

}  // namespace hlslc::frontend
