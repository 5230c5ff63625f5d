#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hlslc::testing {

struct RandomBuffer {
  std::string name;  // with "[i]" after an array's
  uint32_t binding;
  std::vector<uint8_t> initial;
  std::vector<uint8_t> expected;
  std::vector<uint8_t> open_bits;  // the sign of a float zero may be either
};

// A compute shader that has no race and one right result, and that result, worked out without the compiler.
// One group runs.
struct RandomProgram {
  std::string source;
  std::string flags;
  std::vector<RandomBuffer> buffers;
};

enum class ProgramSize : uint8_t { Small, Large };

// The same seed gives the same program on every host. The wave size, 4 or more, changes only the result.
RandomProgram generate_program(uint32_t seed, ProgramSize size, uint32_t wave_size);

}  // namespace hlslc::testing
