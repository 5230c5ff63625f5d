#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

// Runs one workgroup of a compute shader, for the part of SPIR-V that random programs compile to.
namespace hlslc::testing::interpreter {

// By binding, then by index in an array of descriptors.
using Buffers = std::map<uint32_t, std::vector<std::vector<uint8_t>>>;

// The invocations take turns in an order that `schedule` seeds, and reconverge as early as they can. Undefined values
// are garbage, and so is a byte that another invocation has written since the last barrier.
//
// Throws std::runtime_error for an unknown instruction, an access out of bounds, two invocations that write one byte
// between barriers, a barrier that some do not reach, or a descriptor that varies without NonUniform.
void run_workgroup(std::span<const uint32_t> words, Buffers& buffers, uint32_t wave_size, uint32_t schedule);

}  // namespace hlslc::testing::interpreter
