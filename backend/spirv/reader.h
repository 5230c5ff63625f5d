#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

namespace hlslc::backend {

struct SpirvInstruction {
  uint32_t opcode;
  std::span<const uint32_t> operands;
};

// The instructions of a well-formed module, for a range-based `for`.
class SpirvReader {
 public:
  class Iterator {
   public:
    explicit Iterator(const uint32_t* word) : word_(word) {}
    SpirvInstruction operator*() const { return {*word_ & 0xFFFF, {word_ + 1, (*word_ >> 16) - 1}}; }
    void operator++() { word_ += *word_ >> 16; }
    bool operator==(const Iterator&) const = default;

   private:
    const uint32_t* word_;
  };

  explicit SpirvReader(std::span<const uint32_t> module)
      : words_(module.subspan(std::min(kHeaderWords, module.size()))) {}

  static SpirvReader without_header(std::span<const uint32_t> instructions) {
    SpirvReader reader({});
    reader.words_ = instructions;
    return reader;
  }

  Iterator begin() const { return Iterator(words_.data()); }
  Iterator end() const { return Iterator(words_.data() + words_.size()); }

 private:
  static constexpr size_t kHeaderWords = 5;

  std::span<const uint32_t> words_;
};

inline std::string read_string(std::span<const uint32_t> words) {
  std::string text;
  for (size_t i = 0; i < 4 * words.size(); ++i) {
    const auto letter = static_cast<char>(words[i / 4] >> (i % 4 * 8));
    if (!letter) break;
    text.push_back(letter);
  }
  return text;
}

}  // namespace hlslc::backend
