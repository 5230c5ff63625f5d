#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace hlslc::backend {

using SpirvId = uint32_t;

// An instruction's length is a 16-bit field.
inline constexpr size_t kMaxInstructionWords = 0xFFFF;

// A run of SPIR-V instructions.
class Words {
 public:
  void instruction(uint32_t opcode, std::initializer_list<uint32_t> operands = {}) {
    words_.push_back(static_cast<uint32_t>(operands.size() + 1) << 16 | opcode);
    for (const uint32_t operand : operands) words_.push_back(operand);
  }

  // An instruction of any length is `open`, any number of `add`s, and `close`.
  Words& open(uint32_t opcode, std::initializer_list<uint32_t> operands = {}) {
    open_ = words_.size();
    instruction(opcode, operands);
    return *this;
  }
  Words& add(uint32_t word) {
    words_.push_back(word);
    return *this;
  }
  Words& add(std::span<const uint32_t> words) {
    words_.insert(words_.end(), words.begin(), words.end());
    return *this;
  }
  Words& add_string(std::string_view text) {
    const size_t first = words_.size();
    words_.resize(first + text.size() / 4 + 1);
    for (size_t i = 0; i < text.size(); ++i) {
      words_[first + i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << (i % 4 * 8);
    }
    return *this;
  }
  void close() {
    const size_t length = words_.size() - open_;
    overflowed_ = overflowed_ || length > kMaxInstructionWords;
    words_[open_] = static_cast<uint32_t>(length) << 16 | (words_[open_] & 0xFFFF);
  }

  void insert(size_t position, std::span<const uint32_t> words) {
    words_.insert(words_.begin() + static_cast<ptrdiff_t>(position), words.begin(), words.end());
  }

  // Whether any instruction was too long to encode.
  bool overflowed() const { return overflowed_; }
  size_t size() const { return words_.size(); }
  uint32_t& operator[](size_t index) { return words_[index]; }
  std::span<const uint32_t> all() const { return words_; }
  // Grows geometrically, since it is called once per function and exact growth would take quadratic time.
  void reserve(size_t count) {
    if (count > words_.capacity()) words_.reserve(std::max(count, 2 * words_.capacity()));
  }
  void clear() { words_.clear(); }
  std::vector<uint32_t> take() { return std::move(words_); }

 private:
  std::vector<uint32_t> words_;
  size_t open_ = 0;
  bool overflowed_ = false;
};

}  // namespace hlslc::backend
