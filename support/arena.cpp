#include "support/arena.h"

#include <algorithm>

namespace hlslc {

Arena::~Arena() {
  while (last_) ::operator delete(std::exchange(last_, last_->previous));
}

void* Arena::allocate_in_new_chunk(size_t size) {
  constexpr size_t kLargestChunk = size_t{1} << 20;
  const size_t capacity = std::max(size, chunk_size_);
  chunk_size_ = std::min(chunk_size_ * 2, kLargestChunk);
  last_ = new (::operator new(sizeof(Chunk) + capacity)) Chunk{last_};
  char* start = reinterpret_cast<char*>(last_ + 1);
  next_ = start + size;
  end_ = start + capacity;
  return start;
}

}  // namespace hlslc
