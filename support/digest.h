#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace hlslc {

// A 128-bit hash of some content. All zero means none.
struct Digest {
  uint64_t high = 0;
  uint64_t low = 0;

  auto operator<=>(const Digest&) const = default;
  explicit operator bool() const { return high != 0 || low != 0; }
  std::string text() const;

  struct Hash {
    size_t operator()(const Digest& digest) const { return static_cast<size_t>(digest.low); }
  };
};

// Makes the digest of content that comes in pieces.
class Digester {
 public:
  Digester();
  ~Digester();

  void add(std::string_view bytes);
  Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

Digest digest_of(std::string_view bytes);
// For tables, and for what is only ever compared with a few others.
uint64_t short_digest_of(std::string_view bytes);
// None if it cannot be read.
Digest digest_of_file(const std::string& path);

// What follows the text of a digest at the start of the name. Empty if it does not start with one.
std::string_view after_digest(std::string_view name);

}  // namespace hlslc
