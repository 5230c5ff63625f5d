// Containers that Shortcuts.cmake puts in place of standard ones in SPIRV-Tools, so that the validator does not
// allocate for every instruction, id and use. Each has the part of the standard interface that the validator calls.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace spvtools {

// For a constant std::vector. The elements belong to a pool.
template <typename T>
class Slice {
 public:
  Slice(const T* first, const T* last) : first_(first), size_(size_t(last - first)) {}

  size_t size() const { return size_; }
  const T* data() const { return first_; }
  const T* begin() const { return first_; }
  const T* end() const { return first_ + size_; }
  const T* cbegin() const { return begin(); }
  const T* cend() const { return end(); }
  const T& operator[](size_t index) const { return first_[index]; }

  const T& at(size_t index) const {
    if (index >= size_) std::abort();
    return first_[index];
  }

 private:
  const T* first_;
  size_t size_;
};

// Storage of a fixed capacity, whose elements never move.
template <typename T>
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  ~Pool() { operator delete(elements_); }

  void reserve(size_t capacity) {
    elements_ = static_cast<T*>(operator new(capacity * sizeof(T)));
    capacity_ = capacity;
  }

  // The new elements have no values yet.
  T* add(size_t count) {
    if (count > capacity_ - size_) std::abort();
    return elements_ + std::exchange(size_, size_ + count);
  }

  const T* copy(const T* first, size_t count) { return std::uninitialized_copy_n(first, count, add(count)) - count; }

 private:
  T* elements_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// For a std::vector that is appended to and then iterated. The links belong to a pool.
template <typename T>
class Chain {
 public:
  struct Link {
    T value;
    Link* next;
  };

  struct Iterator {
    const Link* link;

    const T& operator*() const { return link->value; }
    void operator++() { link = link->next; }
    bool operator!=(Iterator other) const { return link != other.link; }
  };

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {nullptr}; }

  void push_back(const T& value, Pool<Link>& pool) {
    Link* link = new (pool.add(1)) Link{value, nullptr};
    (last_ ? last_->next : first_) = link;
    last_ = link;
  }

 private:
  Link* first_ = nullptr;
  Link* last_ = nullptr;
};

// For a std::unordered_map or set of ids or pointers that is never iterated. Adding a key moves the values.
template <typename Key, typename Value = bool>
class FlatMap {
 public:
  struct Slot {
    Key first;
    bool is_used;
    Value second;
  };

  size_t count(Key key) { return slot_for(key).is_used; }
  Slot* find(Key key) { return count(key) ? &slot_for(key) : nullptr; }
  Slot* end() { return nullptr; }
  Value& operator[](Key key) { return insert(key).first->second; }

  std::pair<Slot*, bool> insert(Key key) {
    Slot* slot = &slot_for(key);
    if (slot->is_used) return {slot, false};
    if (++size_ > slots_.size() / 2) {
      shift_ -= 2;
      for (const Slot& old : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
        if (old.is_used) slot_for(old.first) = old;
      }
      slot = &slot_for(key);
    }
    *slot = {key, true, {}};
    return {slot, true};
  }

 private:
  Slot& slot_for(Key key) {
    auto index = size_t(uint64_t(uintptr_t(key)) * 0x9E3779B97F4A7C15 >> shift_);
    while (slots_[index].is_used && slots_[index].first != key) index = (index + 1) & (slots_.size() - 1);
    return slots_[index];
  }

  std::vector<Slot> slots_ = std::vector<Slot>(32);
  int shift_ = 64 - 5;
  size_t size_ = 0;
};

// The numbers of a node and its descendants in a preorder walk of a forest. A node outside the forest has 0.
struct Subtree {
  uint32_t first = 0;
  uint32_t last = 0;
  Subtree* unwalked_child = nullptr;
  Subtree* sibling = nullptr;

  bool contains(const Subtree& other) const { return first != 0 && first <= other.first && other.first <= last; }
};

// Each edge is a node and its parent, or a root twice.
template <typename Node>
void number_subtrees(const std::vector<std::pair<Node*, Node*>>& edges, Subtree Node::*subtree) {
  Subtree forest;
  for (const auto& [node, parent] : edges) {
    Subtree& above = node == parent ? forest : parent->*subtree;
    (node->*subtree).sibling = std::exchange(above.unwalked_child, &(node->*subtree));
  }
  uint32_t number = 0;
  for (std::vector<Subtree*> path{&forest}; !path.empty();) {
    if (Subtree* child = path.back()->unwalked_child) {
      path.back()->unwalked_child = child->sibling;
      child->first = ++number;
      path.push_back(child);
    } else {
      path.back()->last = number;
      path.pop_back();
    }
  }
}

}  // namespace spvtools
