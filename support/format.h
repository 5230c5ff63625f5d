#pragma once

#if __has_include(<fmt/base.h>)
#include <fmt/base.h>
#else
#include <fmt/core.h>
#endif

#include <string>

namespace hlslc {

// {fmt}'s formatting code is compiled once, in format.cpp, so that a static link needs no libfmt.a.
std::string format_packed(fmt::string_view pattern, fmt::format_args arguments);

// The implicit conversion is deprecated in new versions of {fmt}, and `get` is missing from old ones.
template <typename Pattern>
fmt::string_view pattern_text(const Pattern& pattern) {
#if FMT_VERSION >= 100000
  return pattern.get();
#else
  return pattern;
#endif
}

template <typename... Args>
std::string format_text(fmt::format_string<Args...> pattern, Args&&... arguments) {
  return format_packed(pattern_text(pattern), fmt::make_format_args(arguments...));
}

}  // namespace hlslc
