#pragma once

#include <cstdint>
#include <vector>

namespace hlslc {

constexpr uint64_t hash_combine(uint64_t hash, uint64_t value) {
  const uint64_t product = (hash ^ value) * 0x9E3779B97F4A7C15ULL;
  return product ^ (product >> 32);
}

// An open-addressed index from hashes to non-zero 32-bit ids. The caller stores the keys and compares them, so one
// class serves every interning table without a node or a key copy per entry.
class HashIndex {
 public:
  // The id with this hash that `matches`, or zero.
  template <typename Matches>
  uint32_t find(uint64_t hash, Matches&& matches) const {
    if (slots_.empty()) return 0;
    const auto tag = static_cast<uint32_t>(hash);
    const size_t mask = slots_.size() - 1;
    for (size_t i = tag & mask; slots_[i].id; i = (i + 1) & mask) {
      if (slots_[i].tag == tag && matches(slots_[i].id)) return slots_[i].id;
    }
    return 0;
  }

  void insert(uint64_t hash, uint32_t id) {
    if (++count_ * 2 > slots_.size()) grow();
    place({static_cast<uint32_t>(hash), id});
  }

  void clear() {
    slots_.clear();
    count_ = 0;
  }

 private:
  struct Slot {
    uint32_t tag = 0;
    uint32_t id = 0;
  };

  void place(Slot slot) {
    const size_t mask = slots_.size() - 1;
    size_t i = slot.tag & mask;
    while (slots_[i].id) i = (i + 1) & mask;
    slots_[i] = slot;
  }

  void grow() {
    std::vector<Slot> old(slots_.empty() ? 64 : slots_.size() * 4);
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.id) place(slot);
    }
  }

  std::vector<Slot> slots_;
  size_t count_ = 0;
};

}  // namespace hlslc
