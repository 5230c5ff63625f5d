#pragma once

#include <string>
#include <string_view>

namespace hlslc {

// Turns UTF-16 or UTF-32 that has a byte-order mark into UTF-8, and removes any mark. False if the text is not what
// its mark says.
bool decode_by_mark(std::string& bytes);

// A byte that is not part of a UTF-8 character is taken as Latin-1.
std::u16string to_utf16(std::string_view text);
std::u32string to_utf32(std::string_view text);

}  // namespace hlslc
