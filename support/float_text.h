#pragma once

#include <charconv>

namespace hlslc {

// std::from_chars for float and double, which Apple's C++ library lacks.
template <typename Float>
std::from_chars_result float_from_chars(const char* first, const char* last, Float& value,
                                        std::chars_format format = std::chars_format::general);

}  // namespace hlslc
