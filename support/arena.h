#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace hlslc {

// A bump allocator. Everything in it is freed at once, and no destructor runs.
class Arena {
 public:
  Arena() = default;
  // Keeps what `other` holds alive, where it is, and allocates elsewhere. The two must stay on one thread.
  explicit Arena(const Arena& other);
  Arena(Arena&& other) noexcept;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Every size is rounded up to this, so the next allocation is always aligned.
  static constexpr size_t kAlignment = 8;

  void* allocate(size_t size) {
    if (size > static_cast<size_t>(end_ - next_)) return allocate_in_new_chunk(size);
    return std::exchange(next_, next_ + rounded(size));
  }

  template <typename T, typename... Args>
  T* make(Args&&... args) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (allocate(sizeof(T))) T{std::forward<Args>(args)...};
  }

  template <typename T>
  std::span<T> array(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    T* items = static_cast<T*>(allocate(sizeof(T[1]) * count));
    for (size_t i = 0; i < count; ++i) new (items + i) T{};
    return {items, count};
  }

  template <typename Range>
  auto copy(const Range& items) {
    auto result = array<std::remove_cvref_t<decltype(*items.begin())>>(items.size());
    size_t i = 0;
    for (const auto& item : items) result[i++] = item;
    return result;
  }

  // For a span that was empty at first and has grown only by this call. Its room doubles when it is full.
  template <typename T>
  void append(std::span<T>& items, T item) {
    const size_t size = items.size();
    T* room = items.data();
    if ((size & (size - 1)) == 0) {
      room = array<T>(size ? 2 * size : 1).data();
      for (size_t i = 0; i < size; ++i) room[i] = items[i];
    }
    room[size] = item;
    items = {room, size + 1};
  }

  std::string_view copy_text(std::string_view text) {
    if (text.empty()) return {};
    return {static_cast<char*>(std::memcpy(allocate(text.size()), text.data(), text.size())), text.size()};
  }

  size_t capacity() const;
  // A copy of the bytes, and the way to put them back. That needs an arena with the same chunks, such as a copy.
  std::vector<char> save_contents() const;
  void restore_contents(std::span<const char> contents) const;

 private:
  struct alignas(kAlignment) Chunk {
    Chunk* previous;
    size_t capacity;
    size_t owner_count = 1;  // arenas, and later chunks
  };

  static constexpr size_t rounded(size_t size) { return (size + kAlignment - 1) & ~(kAlignment - 1); }
  void* allocate_in_new_chunk(size_t size);

  Chunk* last_ = nullptr;
  char* next_ = nullptr;
  char* end_ = nullptr;
  size_t chunk_size_ = size_t{32} << 10;
};

}  // namespace hlslc
