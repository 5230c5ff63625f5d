#include "support/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>

#include "support/format.h"
#include "support/platform_streams.h"

namespace hlslc {

// XXH3's state needs more alignment than the program's operator new gives, so xxHash allocates it.
struct Digester::State {
  std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> hash{XXH3_createState(), XXH3_freeState};
};

Digester::Digester() : state_(std::make_unique<State>()) {
  if (XXH3_128bits_reset(state_->hash.get()) != XXH_OK) throw std::bad_alloc();
}

Digester::~Digester() = default;

void Digester::add(std::string_view bytes) { XXH3_128bits_update(state_->hash.get(), bytes.data(), bytes.size()); }

Digest Digester::digest() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_->hash.get());
  return {hash.high64, hash.low64};
}

std::string Digest::text() const { return format_text("{:016x}{:016x}", high, low); }

Digest digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

uint64_t short_digest_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Digest digest_of_file(const std::string& path) {
  platform::FileStream file;
  if (!platform::stamp_file(path) || file.open_to_read(path) != 0) return {};
  Digester digester;
  std::array<char, 64 << 10> buffer;
  for (std::span<char> piece = buffer; file.read_some(piece) == 0; piece = buffer) {
    if (piece.empty()) return digester.digest();
    digester.add({piece.data(), piece.size()});
  }
  return {};
}

std::string_view after_digest(std::string_view name) {
  constexpr size_t kDigits = 32;
  return name.find_first_not_of("0123456789abcdef") == kDigits ? name.substr(kDigits) : "";
}

}  // namespace hlslc
