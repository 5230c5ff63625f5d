#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace hlslc::backend {

// Keeps pixels whose first target's alpha compares with `reference` as Direct3D's D3DCMPFUNC `function` says.
struct AlphaTest {
  uint32_t function;
  uint32_t reference;  // out of 255

  auto operator<=>(const AlphaTest&) const = default;
};

// How one shader of an effect's pass meets the others. Building its interface adds to `locations`.
struct Linkage {
  std::map<std::string, uint32_t> locations;  // by semantic, in lower case and with its index
  bool feeds_rasteriser = true;
  uint64_t unwritten_inputs = 0;  // the locations that no earlier stage writes, which read as zero
  std::optional<AlphaTest> alpha_test;

  auto operator<=>(const Linkage&) const = default;
};

}  // namespace hlslc::backend
