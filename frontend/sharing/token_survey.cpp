#include "frontend/sharing/token_survey.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "support/digest.h"
#include "support/hash_index.h"

namespace hlslc::frontend {
namespace {

constexpr uint32_t kBlockSize = 1024;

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
  if (by_token_.size() < tokens.size()) by_token_.resize(tokens.size());
  keep_common_start(tokens, word);
  const auto count = static_cast<uint32_t>(tokens.size());
  first_use_ = count;
  while (blocks_.back().position < count) take_block(tokens, sources);
  run_ends_.push_back(count);
}

void TokenSurvey::keep_common_start(std::span<const Token> tokens, Symbol word) {
  const size_t most = std::exchange(word_, word) == word ? std::min<size_t>(first_use_, tokens.size()) : 0;
  size_t kept = 0;
  while (kept + kBlockSize <= most && std::memcmp(&tokens[kept], &tokens_[kept], kBlockSize * sizeof(Token)) == 0)
    kept += kBlockSize;
  blocks_.resize(1 + kept / kBlockSize);
  run_ends_.resize(blocks_.back().run_count);
  tokens_.resize(kept);
  tokens_.insert(tokens_.end(), tokens.begin() + static_cast<ptrdiff_t>(kept), tokens.end());
}

void TokenSurvey::take_block(std::span<const Token> tokens, const SourceManager& sources) {
  auto [first, file_start, file_size, trail, brace_count, run_count] = blocks_.back();
  const uint32_t end = std::min(first + kBlockSize, static_cast<uint32_t>(tokens.size()));
  if (braces_.size() < brace_count + kBlockSize) braces_.resize(brace_count + kBlockSize);
  const uint32_t unread_flags = first_word_of({.follows_space = true, .never_expands = true});
  const uint64_t* const by_symbol = by_symbol_.data();
  uint64_t* const by_token = by_token_.data();
  const Symbol word = word_;
  Brace* brace = braces_.data() + brace_count;
  for (uint32_t i = first; i < end; ++i) {
    const Token& token = tokens[i];
    const uint32_t traits = first_word_of(token) & ~unread_flags;
    trail = next_trail(trail, by_token[i] = by_symbol[token.spelling.index] + traits, token);
    // Every token is written, and only a brace is kept, since a branch here could not be predicted.
    brace->position = i;
    brace->trail = trail;
    brace += token.kind == TokenKind::LeftBrace || token.kind == TokenKind::RightBrace;
    if (token.spelling == word) [[unlikely]]
      first_use_ = std::min(first_use_, i);
    if ((token.location.index - file_start < file_size) == (token.location.index < kFirstExpansionLocation)) [[likely]]
      continue;
    file_start = sources.start_of_file(token.location).index;
    file_size = sources.text_from({file_start}).size() + 1;
    if (i > 0) run_ends_.push_back(i);
  }
  for (int32_t depth = brace_count ? braces_[brace_count - 1].depth : 0; braces_.data() + brace_count != brace;
       ++brace_count)
    braces_[brace_count].depth = depth += tokens[braces_[brace_count].position].kind == TokenKind::LeftBrace ? 1 : -1;
  blocks_.push_back({end, file_start, file_size, trail, brace_count, run_ends_.size()});
}

const TokenSurvey::Brace* TokenSurvey::closing(const Brace* opening) const {
  const Brace* const end = braces_.data() + blocks_.back().brace_count;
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
