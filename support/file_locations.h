#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/source_location.h"

namespace hlslc {

// Files have the lower half of the locations and expansions of macros the upper.
inline constexpr uint32_t kFirstExpansionLocation = uint32_t{1} << 31;

struct PlacedText {
  SourceLocation start;
  std::shared_ptr<std::vector<uint32_t>> line_starts;  // found on first use
};

// Hands out ranges of locations to a series of compilations, so that a text has the same ones in each. A header's
// tokens are then equal wherever it is included from.
class FileLocations {
 public:
  void begin_compilation() { ++compilation_; }
  // Each inclusion within a compilation gets a range of its own. Its start is none once locations run out.
  PlacedText place(std::string_view text);
  uint32_t used_count() const { return next_; }

 private:
  struct Ranges {
    std::vector<SourceLocation> starts;
    std::shared_ptr<std::vector<uint32_t>> line_starts = std::make_shared<std::vector<uint32_t>>();
    uint64_t compilation = 0;  // the last to use any
    size_t used_count = 0;     // by that one
  };
  struct Hash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)

    // Texts are long, and few have the same size and start.
    size_t operator()(std::string_view text) const {
      return text.size() ^ std::hash<std::string_view>{}(text.substr(0, 2048));
    }
  };

  std::unordered_map<std::string, Ranges, Hash, std::equal_to<>> by_text_;
  uint64_t compilation_ = 0;
  uint32_t next_ = 1;
};

}  // namespace hlslc
