#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hlslc::cook {

// Stands for some content. All zero stands for none.
struct Digest {
  uint64_t high = 0;
  uint64_t low = 0;

  bool operator==(const Digest&) const = default;
  std::string text() const;

  struct Hash {
    size_t operator()(const Digest& digest) const { return static_cast<size_t>(digest.low); }
  };
};

Digest digest_of(std::string_view bytes);

}  // namespace hlslc::cook
