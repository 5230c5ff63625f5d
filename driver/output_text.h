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

enum class HeaderStyle : uint8_t {
  ByteArray,    // DXC's -Fh
  WordArray,    // glslangValidator's --vn
  Initialiser,  // glslc's -mfmt=c
  Numbers,      // glslc's -mfmt=num and glslangValidator's -x
};

std::string format_header(std::span<const uint32_t> module, HeaderStyle style, std::string_view variable);

// A rule that Make and Ninja both read.
std::string format_dependencies(std::string_view target, std::span<const std::string> files);

std::string format_times(std::span<const PhaseTime> times);
// In Chrome's format, without the phases that are shorter than the limit.
std::string format_time_trace(std::span<const PhaseTime> times, uint32_t shortest_microseconds);
// The lines of DXC's -H, which scripts parse for dependencies.
std::string format_includes(std::span<const std::string> files);
// The names of the passes in a dump of all of them, one a line.
std::string format_passes(std::string_view ir_dump);

}  // namespace hlslc::driver
