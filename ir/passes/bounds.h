#pragma once

#include <cstdint>

// What keeps the optimiser's time, memory and stack bounded. docs/limits.md lists the ones that users can meet.
namespace hlslc::ir::limit {

// Past these comes an error.
inline constexpr uint32_t kCallDepth = 512;
inline constexpr uint32_t kInlinedInstructions = 2'000'000;
inline constexpr uint32_t kUnrolledInstructions = 2'000'000;
inline constexpr uint32_t kCopiedMembers = 8'000'000;
inline constexpr uint32_t kNesting = 1000;  // SPIR-V allows 1,023

// Past these the code stays as it is.
inline constexpr uint32_t kIterationsWithUnknownExit = 1024;
inline constexpr uint32_t kSplitMembers = 1024;
inline constexpr uint32_t kSplitNodesPerVariable = 8192;
inline constexpr uint32_t kRewrites = 16;

// Past this, all that a loop carries is taken to differ between invocations.
inline constexpr uint32_t kDivergenceSweeps = 16;

}  // namespace hlslc::ir::limit
