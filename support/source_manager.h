#pragma once

#include <string_view>

#include "support/source_location.h"

namespace hlslc {

// A place as the user knows it: outside any macro, and after `#line`.
struct SourcePosition {
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string_view file_text;  // the whole file that holds the place
  std::string_view line_text;
};

class SourceManager {
 public:
  SourcePosition position(SourceLocation location) const;
};

}  // namespace hlslc
