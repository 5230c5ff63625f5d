#pragma once

#include <cstdint>

namespace hlslc {

// A 32-bit index that cannot be mixed up with an index into another table. Zero means "none".
template <typename Tag>
struct Id {
  uint32_t index = 0;

  constexpr explicit operator bool() const { return index != 0; }
  constexpr bool operator==(const Id&) const = default;
};

}  // namespace hlslc
