#include "support/arena.h"

#include <algorithm>

#if defined(__SANITIZE_ADDRESS__)
#define HLSLC_CHECKS_ADDRESSES 1
#elif defined(__has_feature)
#define HLSLC_CHECKS_ADDRESSES __has_feature(address_sanitizer)
#endif

namespace hlslc {

Arena::Arena(const Arena& other) : last_(other.last_) {
  if (last_) ++last_->owner_count;
}

Arena::Arena(Arena&& other) noexcept
    : last_(std::exchange(other.last_, nullptr)),
      next_(std::exchange(other.next_, nullptr)),
      end_(std::exchange(other.end_, nullptr)),
      chunk_size_(other.chunk_size_) {}

Arena::~Arena() {
  while (last_ && --last_->owner_count == 0) ::operator delete(std::exchange(last_, last_->previous));
}

size_t Arena::capacity() const {
  size_t total = 0;
  for (const Chunk* chunk = last_; chunk; chunk = chunk->previous) total += chunk->capacity;
  return total;
}

std::vector<char> Arena::save_contents() const {
  std::vector<char> contents;
  contents.reserve(capacity());
  for (const Chunk* chunk = last_; chunk; chunk = chunk->previous) {
    const auto* start = reinterpret_cast<const char*>(chunk + 1);
    contents.insert(contents.end(), start, start + chunk->capacity);
  }
  return contents;
}

void Arena::restore_contents(std::span<const char> contents) const {
  for (Chunk* chunk = last_; chunk; chunk = chunk->previous) {
    std::copy_n(contents.data(), chunk->capacity, reinterpret_cast<char*>(chunk + 1));
    contents = contents.subspan(chunk->capacity);
  }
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
  last_ = new (::operator new(sizeof(Chunk) + capacity)) Chunk{last_, capacity};
  char* start = reinterpret_cast<char*>(last_ + 1);
  next_ = start + std::min(rounded(size), capacity);
  end_ = start + capacity;
  return start;
}

}  // namespace hlslc
