#include "frontend/preprocess/quick_scanner.h"

#include <bit>
#include <cstring>

#include "frontend/preprocess/scanner_window.h"

#ifdef HLSLC_HAS_SCANNER_WINDOW

namespace hlslc::frontend {
namespace {

constexpr size_t kLanes = Window::kLanes;
constexpr size_t kWindowSize = Window::kSize;

// A token is normally one word or one punctuation character. It may be longer if the next character's `sets` overlap
// the first character's `extended_by`, and then the general scanner decides.
struct CharacterFacts {
  TokenKind starts = TokenKind::EndOfFile;  // EndOfFile if only the general scanner handles it
  uint16_t sets = 0;
  uint16_t extended_by = 0;
};

constexpr auto kCharacters = [] {
  constexpr std::string_view kSingleSets = ".:=&|<>+-/*";
  constexpr uint16_t kDigits = 1 << kSingleSets.size();
  constexpr uint16_t kRareLetters = kDigits << 1;
  constexpr uint16_t kBackslash = kDigits << 2;
  constexpr uint16_t kAll = kDigits << 3;

  std::array<CharacterFacts, 256> facts{};
  for (CharacterFacts& character : facts) character = {TokenKind::EndOfFile, kAll, kAll};
  for (size_t i = 0; i < kSingleSets.size(); ++i) facts[kSingleSets[i]].sets |= 1 << i;
  facts['\\'].sets |= kBackslash;
  const auto set_of = [&](char c) { return static_cast<uint16_t>(facts[c].sets & ~kAll); };
  const auto start = [&](size_t c, TokenKind kind, uint16_t extended_by) {
    facts[c].starts = kind;
    facts[c].extended_by = extended_by | kBackslash;
  };
  for (size_t c = 0; c < facts.size(); ++c) {
    if (((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_') start(c, TokenKind::Identifier, kRareLetters);
    if (c >= 0x80 || c == '$') facts[c].sets |= kRareLetters;
    if (c < '0' || c > '9') continue;
    start(c, TokenKind::Number, set_of('.') | set_of('+') | set_of('-'));
    facts[c].sets |= kDigits;
  }
  for (size_t i = 0; i < std::size(kPunctuationSpellings); ++i) {
    const char* spelling = kPunctuationSpellings[i];
    if (!spelling[1] && *spelling != '#') start(*spelling, static_cast<TokenKind>(kFirstPunctuation + i), 0);
  }
  for (const char* spelling : kPunctuationSpellings) facts[spelling[0]].extended_by |= set_of(spelling[1]);
  facts['/'].extended_by |= set_of('/') | set_of('*');
  facts['.'].extended_by |= kDigits;
  return facts;
}();

const CharacterFacts& facts_of(char c) { return kCharacters[static_cast<uint8_t>(c)]; }

// By the number of bytes to keep.
constexpr auto kPrefixMasks = [] {
  std::array<std::array<uint64_t, 2>, kLanes + 1> masks{};
  for (size_t length = 0; length <= kLanes; ++length) {
    for (size_t i = 0; i < length; ++i) masks[length][i / 8] |= uint64_t{0xFF} << 8 * (i % 8);
  }
  return masks;
}();

}  // namespace

// Sixteen bytes must be readable at `word`.
inline QuickScanner::Spelling QuickScanner::spelling_at(const char* word, size_t length) {
  uint64_t low;
  uint64_t high;
  std::memcpy(&low, word, sizeof low);
  std::memcpy(&high, word + sizeof low, sizeof high);
  return {low & kPrefixMasks[length][0], high & kPrefixMasks[length][1]};
}

inline size_t QuickScanner::slot_of(Spelling spelling) {
  return (spelling[0] + 31 * spelling[1]) * 0x9E3779B97F4A7C15ULL >> (64 - kRecentBits);
}

void QuickScanner::forget(Symbol name) {
  std::array<char, kLanes> word{};
  const size_t length = symbols_.text(name).copy(word.data(), word.size());
  recent_[slot_of(spelling_at(word.data(), length))] = {};
}

// False for a macro's name. Punctuation is passed as an empty word, which avoids an unpredictable branch.
inline bool QuickScanner::intern_plain(const char* word, size_t length, const TokenSink& sink, Symbol& symbol) {
  if (length > kLanes) return !sink.is_macro(symbol = symbols_.intern({word, length}));
  const Spelling spelling = spelling_at(word, length);
  RecentWord& recent = recent_[slot_of(spelling)];
  symbol = recent.symbol;
  if (((recent.spelling[0] ^ spelling[0]) | (recent.spelling[1] ^ spelling[1])) == 0) return true;
  if (sink.is_macro(symbol = symbols_.intern({word, length}))) return false;
  recent = {spelling, symbol};
  return true;
}

uint32_t QuickScanner::copy_tokens(std::string_view text, uint32_t offset, SourceLocation start,
                                   const TokenSink& sink) {
  const size_t limit = text.size() - std::min(text.size(), kWindowSize + kLanes);
  while (offset < limit && sink.tokens.capacity() - sink.tokens.size() >= kWindowSize) {
    const char* const bytes = text.data() + offset;
    const Window window(bytes);
    size_t passed = 0;
    for (uint64_t starts = window.token_starts(); starts; starts &= starts - 1) {
      const int first = std::countr_zero(starts);
      size_t length = std::countr_one(window.words >> first);
      size_t end = first + length + (length == 0);
      if (end == kWindowSize) break;
      TokenKind kind = facts_of(bytes[first]).starts;
      if (facts_of(bytes[first]).extended_by & facts_of(bytes[end]).sets) {
        if (kind <= TokenKind::Identifier || kind == TokenKind::Slash) return offset + passed;
        const char* cursor = bytes + first;
        kind = match_token(cursor);
        if (*cursor == '\\') return offset + passed;
        end = static_cast<size_t>(cursor - bytes);
        length = kind == TokenKind::Number ? end - first : 0;
        starts = (end < kWindowSize ? starts >> end << end : 0) | uint64_t{1} << first;
      }
      Symbol symbol;
      if (!intern_plain(bytes + first, length, sink, symbol)) return offset + passed;
      // Built in place, since copying a freshly built struct stalls on store forwarding.
      Token& token = sink.tokens.emplace_back();
      token.kind = kind;
      token.starts_line = window.line_starts() >> first & 1;
      token.follows_space = passed != static_cast<size_t>(first);
      token.packs_row_major = sink.packs_row_major;
      token.spelling = symbol;
      token.location = {start.index + offset + first};
      passed = end;
    }
    if (passed == 0) break;
    offset += passed;
  }
  return offset;
}

}  // namespace hlslc::frontend

#else

void hlslc::frontend::QuickScanner::forget(Symbol) {}

uint32_t hlslc::frontend::QuickScanner::copy_tokens(std::string_view, uint32_t offset, SourceLocation,
                                                    const TokenSink&) {
  return offset;
}

#endif
