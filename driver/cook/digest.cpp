#include "driver/cook/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/format.h"

namespace hlslc::cook {

std::string Digest::text() const { return format_text("{:016x}{:016x}", high, low); }

Digest digest_of(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.high64, hash.low64};
}

}  // namespace hlslc::cook
