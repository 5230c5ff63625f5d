#include "support/file_locations.h"

#include <utility>

namespace hlslc {

PlacedText FileLocations::place(std::string_view text) {
  auto known = by_text_.find(text);
  if (known == by_text_.end()) known = by_text_.emplace(text, Ranges{}).first;
  Ranges& ranges = known->second;
  if (std::exchange(ranges.compilation, compilation_) != compilation_) ranges.used_count = 0;
  if (ranges.used_count == ranges.starts.size()) {
    if (text.size() + 1 >= kFirstExpansionLocation - next_) return {};
    ranges.starts.push_back({next_});
    next_ += static_cast<uint32_t>(text.size()) + 1;
  }
  return {ranges.starts[ranges.used_count++], ranges.line_starts};
}

}  // namespace hlslc
