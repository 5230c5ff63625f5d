#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/digest.h"

// The encoding of files that only cooks read: little-endian numbers, and length-prefixed strings.
namespace hlslc {

inline constexpr uint32_t kLongStep = 255;

struct Encoder {
  void put_number(uint64_t number, size_t size = 4) {
    for (size_t i = 0; i < size; ++i) bytes.push_back(static_cast<char>(number >> (8 * i)));
  }

  void put_digest(const Digest& digest) {
    put_number(digest.high, 8);
    put_number(digest.low, 8);
  }

  void put_text(std::string_view text) {
    put_number(text.size());
    bytes += text;
  }

  // A number takes one byte if it is a little more than the one before.
  void put_steps(std::span<const uint32_t> numbers) {
    put_number(numbers.size());
    uint32_t last = 0;
    for (const uint32_t number : numbers) {
      const uint32_t step = number - std::exchange(last, number);
      put_number(std::min(step, kLongStep), 1);
      if (step >= kLongStep) put_number(step);
    }
  }

  // The bytes, preceded by a digest to detect damage and a label that names the format and its version.
  std::string seal(std::string_view label) const {
    Encoder body;
    body.put_text(label);
    body.bytes += bytes;
    Encoder digest;
    digest.put_digest(digest_of(body.bytes));
    return digest.bytes + body.bytes;
  }

  std::string bytes;
};

// Reading past the end gives zeros.
struct Decoder {
  // None if the bytes are damaged or have another label.
  static std::optional<Decoder> unseal(std::string_view bytes, std::string_view label) {
    Decoder decoder{bytes};
    const Digest digest = decoder.get_digest();
    if (digest != digest_of(decoder.rest) || decoder.get_text() != label) return std::nullopt;
    return decoder;
  }

  std::string_view take(size_t size) {
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  }

  uint64_t get_number(size_t size) {
    const std::string_view taken = take(size);
    uint64_t number = 0;
    for (size_t i = 0; i < taken.size(); ++i) number |= uint64_t{static_cast<uint8_t>(taken[i])} << (8 * i);
    return number;
  }

  uint32_t get_number() { return static_cast<uint32_t>(get_number(4)); }

  // A count of the items that follow. It is clamped to the bytes left, so bad data cannot cause a huge allocation.
  size_t get_count() {
    const size_t count = get_number();
    return std::min(count, rest.size());
  }

  Digest get_digest() { return {get_number(8), get_number(8)}; }
  std::string get_text() { return std::string(take(get_count())); }

  std::vector<uint32_t> get_steps() {
    std::vector<uint32_t> numbers(get_count());
    uint32_t last = 0;
    for (uint32_t& number : numbers) {
      const auto step = static_cast<uint32_t>(get_number(1));
      number = last += step == kLongStep ? get_number() : step;
    }
    return numbers;
  }

  std::string_view rest;
};

}  // namespace hlslc
