#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hlslc::driver {

// The wide ones are little-endian.
enum class TextEncoding : uint8_t { Utf8, Utf16, Utf32 };

// That of `wchar_t`.
constexpr TextEncoding kWideText = sizeof(wchar_t) == 2 ? TextEncoding::Utf16 : TextEncoding::Utf32;

std::string_view byte_order_mark(TextEncoding encoding);
// Without a byte-order mark.
std::string encode_text(std::string_view utf8, TextEncoding encoding);
// What a text file holds: a wide one starts with its byte-order mark.
std::string encode_file(std::string_view utf8, TextEncoding encoding);
// Gives a source the mark of `encoding`, if it is wide and has none. Wide text shows by the NUL bytes inside it.
std::string assume_encoding(std::string bytes, TextEncoding encoding);

}  // namespace hlslc::driver
