#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

// Scalars of 16, 32 or 64 bits, held in 64.
namespace hlslc::testing {

inline uint64_t zero_extend(uint64_t word, uint32_t bits) { return word << (64 - bits) >> (64 - bits); }

inline int64_t sign_extend(uint64_t word, uint32_t bits) {
  return static_cast<int64_t>(word << (64 - bits)) >> (64 - bits);
}

// Halves are taken to be finite, and zero or normal.
inline double decode_float(uint64_t word, uint32_t bits) {
  if (bits == 64) return std::bit_cast<double>(word);
  if (bits == 32) return std::bit_cast<float>(static_cast<uint32_t>(word));
  const auto exponent = static_cast<int>(word >> 10 & 31);
  const double magnitude = exponent ? std::ldexp(static_cast<double>(1024 + (word & 1023)), exponent - 25) : 0;
  return word & 0x8000 ? -magnitude : magnitude;
}

// A half is rounded toward zero.
inline uint64_t encode_float(double value, uint32_t bits) {
  if (bits == 64) return std::bit_cast<uint64_t>(value);
  const auto single = std::bit_cast<uint32_t>(static_cast<float>(value));
  if (bits == 32) return single;
  constexpr uint32_t kBiasDifference = (127 - 15) << 10;
  return (single >> 16 & 0x8000) | (value == 0 ? 0 : (((single & 0x7FFFFFFF) >> 13) - kBiasDifference) & 0x7FFF);
}

}  // namespace hlslc::testing
