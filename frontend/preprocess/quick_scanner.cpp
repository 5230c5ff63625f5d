#include "frontend/preprocess/quick_scanner.h"

#if defined(__SSE2__) || defined(_M_X64)

#include <emmintrin.h>

#include <bit>

namespace hlslc::frontend {
namespace {

constexpr size_t kLanes = 16;

__m128i load_lanes(const char* bytes) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)); }
uint32_t lane_bits(__m128i lanes) { return static_cast<uint32_t>(_mm_movemask_epi8(lanes)); }
__m128i lanes_equal(__m128i lanes, char wanted) { return _mm_cmpeq_epi8(lanes, _mm_set1_epi8(wanted)); }

// The only ordered comparison is signed, so the range is moved to the bottom of the signed numbers.
__m128i lanes_within(__m128i lanes, char first, char last) {
  const __m128i moved = _mm_add_epi8(lanes, _mm_set1_epi8(static_cast<char>(128 - first)));
  return _mm_cmplt_epi8(moved, _mm_set1_epi8(static_cast<char>(last - first + 1 - 128)));
}

// How many ASCII letters, digits and underscores come first, up to sixteen.
size_t word_length(const char* bytes) {
  const __m128i lanes = load_lanes(bytes);
  const __m128i letters = lanes_within(_mm_or_si128(lanes, _mm_set1_epi8(0x20)), 'a', 'z');
  return std::countr_one(
      lane_bits(_mm_or_si128(_mm_or_si128(letters, lanes_within(lanes, '0', '9')), lanes_equal(lanes, '_'))));
}

struct CharacterFacts {
  TokenKind starts = TokenKind::EndOfFile;  // the token that it is or starts, if this scanner knows it
  bool may_extend_word = false;
  bool may_extend_punctuation = false;
};

constexpr auto kCharacters = [] {
  std::array<CharacterFacts, 256> facts{};
  for (size_t i = 0; i < std::size(kPunctuationSpellings); ++i) {
    const std::string_view spelling = kPunctuationSpellings[i];
    if (spelling.size() == 1 && spelling != "#")
      facts[static_cast<uint8_t>(spelling[0])].starts = static_cast<TokenKind>(kFirstPunctuation + i);
    if (spelling.size() > 1) facts[static_cast<uint8_t>(spelling[1])].may_extend_punctuation = true;
  }
  for (size_t c = 0; c < facts.size(); ++c) {
    if (((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_') facts[c].starts = TokenKind::Identifier;
    if (c >= '0' && c <= '9') facts[c] = {TokenKind::Number, false, true};
    facts[c].may_extend_word = c >= 0x80 || c == '$' || c == '\\';
  }
  for (const uint8_t c : {'/', '*', '\\'}) facts[c].may_extend_punctuation = true;
  return facts;
}();

const CharacterFacts& facts_of(char c) { return kCharacters[static_cast<uint8_t>(c)]; }

}  // namespace

inline Symbol QuickScanner::intern(const char* word, size_t length) {
  if (length > kLanes) return symbols_.intern({word, length});
  const __m128i positions = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const __m128i inside = _mm_cmplt_epi8(positions, _mm_set1_epi8(static_cast<char>(length)));
  const auto text = std::bit_cast<std::array<uint64_t, 2>>(_mm_and_si128(load_lanes(word), inside));
  RecentWord& recent = recent_[((text[0] + 31 * text[1]) * 0x9E3779B97F4A7C15ULL >> 54) % recent_.size()];
  if ((recent.text[0] ^ text[0]) | (recent.text[1] ^ text[1])) recent = {text, symbols_.intern({word, length})};
  return recent.symbol;
}

uint32_t QuickScanner::copy_tokens(std::string_view text, uint32_t offset, SourceLocation start,
                                   const TokenSink& sink) {
  // A step reads one vector of space and two of a word.
  const size_t limit = text.size() - std::min(text.size(), 3 * kLanes);
  while (offset < limit && sink.tokens.size() < sink.tokens.capacity()) {
    const __m128i lanes = load_lanes(text.data() + offset);
    const __m128i line_ends = lanes_equal(lanes, '\n');
    const int gap = std::countr_one(
        lane_bits(_mm_or_si128(_mm_or_si128(lanes_equal(lanes, ' '), lanes_equal(lanes, '\t')), line_ends)));
    const char* first = text.data() + offset + gap;
    const char* end = first + 1;

    Token token{facts_of(*first).starts,
                (lane_bits(line_ends) & ((1U << gap) - 1)) != 0,
                gap != 0,
                false,
                sink.packs_row_major,
                {start.index + offset + gap}};
    if (token.kind == TokenKind::Identifier) {
      size_t length = word_length(first);
      if (length == kLanes) length += word_length(first + kLanes);
      end = first + length;
      if (length == 2 * kLanes || facts_of(*end).may_extend_word) break;
      token.spelling = intern(first, length);
      if (sink.is_macro(token.spelling)) break;
    } else if (token.kind <= TokenKind::Number || facts_of(*end).may_extend_punctuation) {
      if (token.kind == TokenKind::EndOfFile || token.kind == TokenKind::Slash) break;
      token.kind = match_token(end = first);
      if (*end == '\\') break;
      if (token.kind == TokenKind::Number) token.spelling = intern(first, static_cast<size_t>(end - first));
    }
    sink.tokens.push_back(token);
    offset = static_cast<uint32_t>(end - text.data());
  }
  return offset;
}

}  // namespace hlslc::frontend

#else

uint32_t hlslc::frontend::QuickScanner::copy_tokens(std::string_view, uint32_t offset, SourceLocation,
                                                    const TokenSink&) {
  return offset;
}

#endif
