#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define HLSLC_HAS_SCANNER_WINDOW
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#include <arm_neon.h>
#define HLSLC_HAS_SCANNER_WINDOW
#endif

#ifdef HLSLC_HAS_SCANNER_WINDOW

namespace hlslc::frontend {

// Bit masks that classify the next 64 characters, made with SSE2 or NEON.
struct Window {
  static constexpr size_t kLanes = 16;
  static constexpr size_t kSize = 64;

  uint64_t words = 0;  // ASCII letters, digits and underscores
  uint64_t spaces = 0;
  uint64_t line_ends = 0;

  explicit Window(const char* bytes);

  uint64_t token_starts() const { return ~spaces & ~(words & words << 1); }
  // Adding a line end's bit carries through the rest of its run of spaces, into the next token's first bit.
  uint64_t line_starts() const { return (spaces + line_ends) & ~spaces; }
};

#if defined(__SSE2__) || defined(_M_X64)

inline Window::Window(const char* bytes) {
  const auto bits = [](__m128i lanes) -> uint64_t { return static_cast<uint32_t>(_mm_movemask_epi8(lanes)); };
  const auto equal = [](__m128i lanes, char wanted) { return _mm_cmpeq_epi8(lanes, _mm_set1_epi8(wanted)); };
  // SSE2 compares only signed bytes, so the range is shifted to start at -128 and tested with one comparison.
  const auto within = [](__m128i lanes, char first, char last) {
    const __m128i moved = _mm_add_epi8(lanes, _mm_set1_epi8(static_cast<char>(128 - first)));
    return _mm_cmplt_epi8(moved, _mm_set1_epi8(static_cast<char>(last - first + 1 - 128)));
  };
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
  for (size_t i = 0; i < kSize; i += kLanes) {
    const __m128i lanes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes + i));
    const __m128i letters = within(_mm_or_si128(lanes, _mm_set1_epi8(0x20)), 'a', 'z');
    words |= bits(_mm_or_si128(_mm_or_si128(letters, within(lanes, '0', '9')), equal(lanes, '_'))) << i;
    spaces |= bits(_mm_or_si128(equal(lanes, ' '), within(lanes, '\t', '\n'))) << i;
    line_ends |= bits(equal(lanes, '\n')) << i;
  }
}

#else

inline Window::Window(const char* bytes) {
  // NEON cannot gather a bit from each lane. But this load deals the characters out to four vectors in turn, so
  // shifting those into each other gives four bits in order, and narrowing packs two such nibbles into each byte.
  const uint8x16x4_t dealt = vld4q_u8(reinterpret_cast<const uint8_t*>(bytes));
  const auto bits_where = [&](auto test) -> uint64_t {
    const uint8x16_t first_pair = vsriq_n_u8(test(dealt.val[1]), test(dealt.val[0]), 1);
    const uint8x16_t second_pair = vsriq_n_u8(test(dealt.val[3]), test(dealt.val[2]), 1);
    const uint8x16_t nibbles = vsriq_n_u8(second_pair, first_pair, 2);
    const uint8x8_t packed = vshrn_n_u16(vreinterpretq_u16_u8(vsriq_n_u8(nibbles, nibbles, 4)), 4);
    return vget_lane_u64(vreinterpret_u64_u8(packed), 0);
  };
  const auto equal = [](uint8x16_t lanes, uint8_t wanted) { return vceqq_u8(lanes, vdupq_n_u8(wanted)); };
  const auto within = [](uint8x16_t lanes, uint8_t first, uint8_t last) {
    return vcleq_u8(vsubq_u8(lanes, vdupq_n_u8(first)), vdupq_n_u8(static_cast<uint8_t>(last - first)));
  };
  words = bits_where([&](uint8x16_t lanes) {
    const uint8x16_t letters = within(vorrq_u8(lanes, vdupq_n_u8(0x20)), 'a', 'z');
    return vorrq_u8(vorrq_u8(letters, within(lanes, '0', '9')), equal(lanes, '_'));
  });
  spaces = bits_where([&](uint8x16_t lanes) { return vorrq_u8(equal(lanes, ' '), within(lanes, '\t', '\n')); });
  line_ends = bits_where([&](uint8x16_t lanes) { return equal(lanes, '\n'); });
}

#endif

}  // namespace hlslc::frontend

#endif
