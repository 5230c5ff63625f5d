#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <new>
#include <span>
#include <type_traits>

namespace hlslc {

// A scratch list of trivially copyable items that stays off the heap until it outgrows `InlineCount`.
template <typename T, size_t InlineCount = 8>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallVector() = default;
  SmallVector(std::initializer_list<T> items) { append({items.begin(), items.size()}); }
  explicit SmallVector(std::span<const T> items) { append(items); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector& operator=(const SmallVector& other) {
    if (this == &other) return *this;
    clear();
    append(other);
    return *this;
  }
  ~SmallVector() {
    if (capacity_ > InlineCount) ::operator delete(data_);
  }

  void push_back(T item) {
    if (size_ == capacity_) grow();
    new (data_ + size_++) T(item);
  }
  void append(std::span<const T> items) {
    for (const T& item : items) push_back(item);
  }
  void resize(size_t size, T fill = T{}) {
    while (size_ < size) push_back(fill);
    size_ = size;
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& back() { return data_[size_ - 1]; }
  const T& back() const { return data_[size_ - 1]; }
  T& operator[](size_t index) { return data_[index]; }
  const T& operator[](size_t index) const { return data_[index]; }

 private:
  void grow() {
    void* larger = ::operator new(2 * capacity_ * sizeof(T[1]));
    std::memcpy(larger, data_, size_ * sizeof(T[1]));
    if (capacity_ > InlineCount) ::operator delete(data_);
    data_ = static_cast<T*>(larger);
    capacity_ *= 2;
  }

  alignas(T) char storage_[sizeof(T[InlineCount])];
  T* data_ = reinterpret_cast<T*>(storage_);
  size_t size_ = 0;
  size_t capacity_ = InlineCount;
};

}  // namespace hlslc
