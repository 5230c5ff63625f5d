#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace hlslc::testing {

// A compute shader whose every operation has one right result, and that result, worked out without the compiler.
// One group runs. Its descriptors are, by binding: two read-only buffers, a constant buffer, scratch, and the output.
struct RandomProgram {
  static constexpr uint32_t kThreads = 8;
  static constexpr uint32_t kInputWords = 16;
  static constexpr uint32_t kScratchWords = 16384;

  std::string source;
  std::vector<uint32_t> inputs[3];
  std::vector<uint32_t> expected;  // a hash for each thread of all that it recorded
};

// The driver takes about four times as long over a large one.
enum class ProgramSize : uint8_t { Small, Large };

// The same seed gives the same program on every host.
RandomProgram generate_program(uint32_t seed, ProgramSize size = ProgramSize::Large);

}  // namespace hlslc::testing
