#include "ir/passes/slot_values.h"

#include <algorithm>

namespace hlslc::ir {

SlotValues::Checkpoint SlotValues::enter() {
  const Checkpoint checkpoint{static_cast<uint32_t>(log_.size()), region_, ++region_count_};
  region_ = region_count_;
  return checkpoint;
}

void SlotValues::undo(uint32_t log_size) {
  for (; log_.size() > log_size; log_.pop_back()) {
    slots_[log_.back().slot].value = log_.back().value;
    slots_[log_.back().slot].region = log_.back().region;
  }
}

void SlotValues::restart(const Checkpoint& checkpoint) {
  undo(checkpoint.log_size);
  region_ = ++region_count_;
}

void SlotValues::leave(const Checkpoint& checkpoint) {
  undo(checkpoint.log_size);
  region_ = checkpoint.outer_region;
}

uint32_t SlotValues::record_jump(const Checkpoint& target, uint32_t terminator, uint32_t last_jump) {
  const auto first_change = static_cast<uint32_t>(changes_.size());
  for (size_t i = target.log_size; i < log_.size(); ++i) {
    // Skip a slot that was declared inside the target, or already has an entry in this range. Both show as a later
    // region.
    if (log_[i].region < target.first_region) changes_.push_back({log_[i].slot, slots_[log_[i].slot].value});
  }
  jumps_.push_back({terminator, last_jump, first_change, static_cast<uint32_t>(changes_.size())});
  return static_cast<uint32_t>(jumps_.size() - 1);
}

uint32_t SlotValues::drop_jumps(uint32_t last_jump, uint32_t first_dropped) const {
  while (last_jump != kNowhere && jumps_[last_jump].terminator >= first_dropped) last_jump = jumps_[last_jump].previous;
  return last_jump;
}

SlotValues::Join& SlotValues::join(uint32_t last_jump) {
  join_.jumps.clear();
  join_.slots.clear();
  join_.values.clear();
  for (uint32_t jump = last_jump; jump != kNowhere; jump = jumps_[jump].previous) join_.jumps.push_back(jump);
  std::reverse(join_.jumps.begin(), join_.jumps.end());
  for (size_t row = 0; row < join_.jumps.size(); ++row) {
    const Jump& jump = jumps_[join_.jumps[row]];
    join_.jumps[row] = jump.terminator;
    for (uint32_t i = jump.first_change; i < jump.last_change; ++i) {
      Slot& slot = slots_[changes_[i].slot];
      if (slot.column == kNowhere) {
        slot.column = static_cast<uint32_t>(join_.slots.size());
        join_.slots.push_back(changes_[i].slot);
        join_.values.resize(join_.values.size() + join_.jumps.size(), slot.value);
      }
      join_.column(slot.column)[row] = changes_[i].value;
    }
  }
  for (const uint32_t slot : join_.slots) slots_[slot].column = kNowhere;
  return join_;
}

void SlotValues::forget_jumps() {
  jumps_.clear();
  changes_.clear();
}

}  // namespace hlslc::ir
