#pragma once

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <string>
#include <string_view>

// Helpers for calling Windows.
namespace hlslc::platform::windows {

std::wstring widen(std::string_view text);
std::string narrow(std::wstring_view wide);
// Absolute, and if it is long, in the form that has no limit on its length.
std::wstring native_path(const std::string& path);
// GetLastError as an `errno` value.
int last_error();
// Adds an argument to a command line, quoted as the C library will unquote it.
void append_argument(std::wstring& line, std::string_view argument);

}  // namespace hlslc::platform::windows
