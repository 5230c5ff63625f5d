#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ir/passes/structure.h"

namespace hlslc::ir {

// The current value of each slot during a rewrite. An undo log records a slot's first write in each region, so leaving
// a region or recording a jump costs only as much as has changed.
class SlotValues {
 public:
  struct Slot {
    Value value;    // for a slot in memory: its whole contents if they are known, else none
    Value storage;  // the variable, for a slot in memory
    Type type;
    uint32_t origin = 0;  // the input's variable, param or result
    uint32_t region = 0;  // where it was last declared or logged
    uint32_t column = kNowhere;
  };

  // The state on entry to a construct.
  struct Checkpoint {
    uint32_t log_size;
    uint32_t outer_region;
    uint32_t first_region;
  };

  // The values that the jumps to one target carry: a row for each jump, and a column for each slot that any of them
  // changed.
  struct Join {
    std::vector<uint32_t> jumps;  // their terminators in the output, in order
    std::vector<uint32_t> slots;
    std::vector<Value> values;

    std::span<Value> column(size_t index) { return std::span(values).subspan(index * jumps.size(), jumps.size()); }
  };

  explicit SlotValues(uint32_t count) : slots_(count) {}

  Slot& operator[](uint32_t slot) { return slots_[slot]; }
  void declare(uint32_t slot, Type type, uint32_t origin, Value value, Value storage = {}) {
    slots_[slot] = {value, storage, type, origin, region_};
  }
  void write(uint32_t index, Value value) {
    Slot& slot = slots_[index];
    if (slot.value == value) return;
    if (slot.region != region_) log_.push_back({index, slot.value, slot.region});
    slot.region = region_;
    slot.value = value;
  }

  Checkpoint enter();
  // Both restore the state on entry. `restart` begins the construct's next region, and `leave` returns to the outer
  // one.
  void restart(const Checkpoint& checkpoint);
  void leave(const Checkpoint& checkpoint);

  // Adds the current state to the list of jumps that starts at `last_jump`, and returns the new start.
  uint32_t record_jump(const Checkpoint& target, uint32_t terminator, uint32_t last_jump);
  // The list without the jumps whose terminators are at or after `first_dropped`.
  uint32_t drop_jumps(uint32_t last_jump, uint32_t first_dropped) const;
  // Valid until the next call.
  Join& join(uint32_t last_jump);
  void forget_jumps();

 private:
  struct LogEntry {
    uint32_t slot;
    Value value;
    uint32_t region;
  };
  struct Change {
    uint32_t slot;
    Value value;
  };
  struct Jump {
    uint32_t terminator;
    uint32_t previous;
    uint32_t first_change;
    uint32_t last_change;
  };

  void undo(uint32_t log_size);

  std::vector<Slot> slots_;
  std::vector<LogEntry> log_;
  std::vector<Change> changes_;
  std::vector<Jump> jumps_;
  Join join_;
  uint32_t region_ = 0;  // regions are numbered as they begin
  uint32_t region_count_ = 0;
};

}  // namespace hlslc::ir
