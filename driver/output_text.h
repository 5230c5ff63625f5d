#pragma once

#include <span>
#include <string>
#include <string_view>

#include "driver/pipeline.h"

namespace hlslc::driver {

inline std::string_view bytes_of(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

bool is_c_identifier(std::string_view name);

// The module as an array of bytes, declared as DXC declares it, or of words, as glslangValidator does.
std::string format_byte_array(std::span<const uint32_t> module, std::string_view variable);
std::string format_word_array(std::span<const uint32_t> module, std::string_view variable);

// A rule that Make and Ninja both read.
std::string format_dependencies(std::string_view target, std::span<const std::string> files);

std::string format_times(std::span<const PhaseTime> times);

}  // namespace hlslc::driver
