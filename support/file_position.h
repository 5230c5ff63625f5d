#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace hlslc {

// A place in a file as an editor shows it, whatever `#line` says. Both count from 1, and columns count bytes.
struct FilePosition {
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const FilePosition&) const = default;
};

}  // namespace hlslc
