#pragma once

#include <string_view>

namespace hlslc::frontend {

// A header that needs no file. Its text is a string literal in headers/, which costs nothing until it is included.
struct BuiltInHeader {
  std::string_view name;
  std::string_view text;
};

const BuiltInHeader* find_built_in_header(std::string_view name);

}  // namespace hlslc::frontend
