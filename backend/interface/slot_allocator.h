#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "support/options.h"

namespace hlslc::backend {

// Keeps track of which bindings are taken.
class SlotAllocator {
 public:
  BindingSlot reserve(BindingSlot slot, uint32_t count) {
    Range merged{key(slot), key(slot) + count};
    const auto first = std::ranges::lower_bound(taken_, merged.begin, {}, &Range::end);
    auto last = first;
    for (; last != taken_.end() && last->begin <= merged.end; ++last) {
      merged = {std::min(merged.begin, last->begin), std::max(merged.end, last->end)};
    }
    taken_.insert(taken_.erase(first, last), merged);
    return slot;
  }

  // The first `count` free bindings in a row, at or after `lowest`.
  BindingSlot allocate(BindingSlot lowest, uint32_t count) {
    uint64_t begin = key(lowest);
    auto range = std::ranges::upper_bound(taken_, begin, {}, &Range::end);
    for (; range != taken_.end() && range->begin < begin + count; ++range) begin = range->end;
    return reserve({lowest.set, static_cast<uint32_t>(begin)}, count);
  }

 private:
  struct Range {
    uint64_t begin;
    uint64_t end;
  };

  static uint64_t key(BindingSlot slot) { return uint64_t{slot.set} << 32 | slot.binding; }

  std::vector<Range> taken_;  // sorted, with adjacent ranges merged
};

}  // namespace hlslc::backend
