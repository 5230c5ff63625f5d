#pragma once

#include <cstdint>

// Limits on the optimiser's time, memory and stack. docs/limits.md lists those that users can meet.
namespace hlslc::ir::limit {

// Exceeding these is an error.
inline constexpr uint32_t kCallDepth = 512;
inline constexpr uint32_t kInlinedInstructions = 2'000'000;
inline constexpr uint32_t kUnrolledInstructions = 2'000'000;
inline constexpr uint32_t kCopiedMembers = 8'000'000;
inline constexpr uint32_t kNesting = 1000;  // SPIR-V allows 1,023

// Exceeding these only leaves code less optimised.
inline constexpr uint32_t kIterationsWithUnknownExit = 1024;
inline constexpr uint32_t kSplitMembers = 1024;
inline constexpr uint32_t kSplitNodesPerVariable = 8192;
// A variable is crowded if its phis would have more than the first number of operands for each write. Crowded variables
// stay in memory if they would need more than the second together.
inline constexpr uint32_t kPhiOperandsPerWrite = 64;
inline constexpr uint32_t kCrowdedPhiOperands = 32768;
inline constexpr uint32_t kRewrites = 16;

// After this many sweeps, divergence analysis assumes that every loop-carried value diverges.
inline constexpr uint32_t kDivergenceSweeps = 16;

}  // namespace hlslc::ir::limit
