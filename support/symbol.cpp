#include "support/symbol.h"

#include <cstring>

namespace hlslc {
namespace {

template <typename Word>
uint64_t load(const char* bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// Every identifier in the source comes through here. Most are short, and take two loads and no loop.
uint64_t hash_text(std::string_view text) {
  const char* bytes = text.data();
  const size_t size = text.size();
  if (size < 4) {
    return hash_combine(size << 24, load<uint8_t>(bytes) | load<uint8_t>(bytes + size / 2) << 8 |
                                        load<uint8_t>(bytes + size - 1) << 16);
  }
  if (size <= 8) return hash_combine(size, load<uint32_t>(bytes) << 32 | load<uint32_t>(bytes + size - 4));
  uint64_t hash = size;
  for (size_t i = 0; i + 8 < size; i += 8) hash = hash_combine(hash, load<uint64_t>(bytes + i));
  return hash_combine(hash, load<uint64_t>(bytes + size - 8));
}

bool same_text(std::string_view a, std::string_view b) {
  const size_t size = a.size();
  if (size != b.size()) return false;
  const auto same_ends = [&]<typename Word>(Word) {
    const size_t last = size - sizeof(Word);
    return load<Word>(a.data()) == load<Word>(b.data()) && load<Word>(a.data() + last) == load<Word>(b.data() + last);
  };
  if (size < 4) return same_ends(uint8_t{}) && a[size / 2] == b[size / 2];
  if (size <= 8) return same_ends(uint32_t{});
  return size <= 16 ? same_ends(uint64_t{}) : a == b;
}

}  // namespace

Symbol SymbolTable::intern(std::string_view text) {
  if (text.empty()) return {};
  // A second round of mixing lets the high bytes affect the low bits, which pick the slot.
  const uint64_t hash = hash_combine(hash_text(text), 0);
  if (const uint32_t found = index_.find(hash, [&](uint32_t id) { return same_text(texts_[id], text); }))
    return {found};
  const auto id = static_cast<uint32_t>(texts_.size());
  texts_.push_back(storage_.copy_text(text));
  index_.insert(hash, id);
  return {id};
}

}  // namespace hlslc
