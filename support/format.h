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

template <typename... Args>
std::string format_text(fmt::format_string<Args...> pattern, Args&&... arguments) {
  return format_packed(pattern, fmt::make_format_args(arguments...));
}

}  // namespace hlslc
