#include "support/arena.h"

#include <algorithm>

#if defined(__SANITIZE_ADDRESS__)
#define HLSLC_CHECKS_ADDRESSES 1
#elif defined(__has_feature)
#define HLSLC_CHECKS_ADDRESSES __has_feature(address_sanitizer)
#endif

namespace hlslc {

Arena::~Arena() {
  while (last_) ::operator delete(std::exchange(last_, last_->previous));
}

void* Arena::allocate_in_new_chunk(size_t size) {
  constexpr size_t kLargestChunk = size_t{256} << 10;
#if HLSLC_CHECKS_ADDRESSES
  // With a chunk for each object, AddressSanitizer sees a read past its end.
  const size_t capacity = size;
#else
  const size_t capacity = std::max(rounded(size), chunk_size_ - sizeof(Chunk));
#endif
  chunk_size_ = std::min(chunk_size_ * 2, kLargestChunk);
  last_ = new (::operator new(sizeof(Chunk) + capacity)) Chunk{last_};
  char* start = reinterpret_cast<char*>(last_ + 1);
  next_ = start + std::min(rounded(size), capacity);
  end_ = start + capacity;
  return start;
}

}  // namespace hlslc
