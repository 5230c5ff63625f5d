#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hlslc::fuzz {

// Changes a few names, types, expressions, statements or flags of a shader, mostly in ways that still parse. Nearly
// every change of single bytes would stop at the parser. Pieces are also taken from `donor`.
std::string mutate_shader(std::string_view input, std::string_view donor, uint32_t seed);

}  // namespace hlslc::fuzz
