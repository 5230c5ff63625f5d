#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace hlslc::backend {

// Direct3D 9's alpha test: keeps a pixel if the alpha of target 0 compares with `reference` by the D3DCMPFUNC
// `function`. One that is absent is read from a specialisation constant.
struct AlphaTest {
  static constexpr uint32_t kAlways = 8;
  static constexpr uint32_t kFunctionId = 9000;
  static constexpr uint32_t kReferenceId = 9001;

  std::optional<uint32_t> function;
  std::optional<uint32_t> reference;  // out of 255

  auto operator<=>(const AlphaTest&) const = default;
};

// How one shader of an effect's pass connects to the others. Building its interface adds to `locations`.
struct Linkage {
  std::map<std::string, uint32_t> locations;  // by semantic, in lower case and with its index
  bool feeds_rasteriser = true;
  uint64_t unwritten_inputs = 0;  // the locations that no earlier stage writes, which read as zero
  std::optional<AlphaTest> alpha_test;

  auto operator<=>(const Linkage&) const = default;
};

}  // namespace hlslc::backend
