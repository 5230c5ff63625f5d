// The program's operator new. A short run spends much of its time on page faults and on the validator's small
// allocations. So blocks are cut from large pages, and each thread keeps a free list for each size class. A large free
// block is split before new memory is touched, since the system has to zero that. The libraries use their host's
// allocator instead, and so does the program on systems other than Linux.

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>

#include "support/platform.h"
#include "tools/cook/scratch_heap.h"

namespace {

constexpr size_t kAlignment = 16;
constexpr size_t kLargestPooled = size_t{16} << 20;
constexpr size_t kSmallestCut = size_t{16} << 10;
constexpr size_t kRegionSize = size_t{32} << 20;

// Each block starts with its size class. Blocks are offset so that the memory after this header is aligned.
using Header = uint64_t;
constexpr Header kFromMalloc = 0;

// Size classes are 16 bytes apart up to 256, and then four to each doubling. Each is 16 bytes larger than that, so that
// a power of two plus its header does not fall in the next class.
constexpr size_t kFineLimit = 256 + kAlignment;

struct SizeClass {
  size_t index;
  size_t size;
};

constexpr SizeClass class_of(size_t size) {
  if (size <= kFineLimit) return {(size + kAlignment - 1) / kAlignment, (size + kAlignment - 1) & ~(kAlignment - 1)};
  const size_t last = size - kAlignment - 1;
  const size_t shift = std::bit_width(last) - 3;
  const size_t steps = (last >> shift) + 1;
  return {4 * shift + steps - 11, (steps << shift) + kAlignment};
}

constexpr size_t size_of_class(size_t index) {
  if (index <= kFineLimit / kAlignment) return index * kAlignment;
  return (((index - 2) % 4 + 5) << ((index - 2) / 4 + 2)) + kAlignment;
}

// Checks that `class_of` and `size_of_class` agree at both ends of every class.
static_assert([] {
  for (size_t index = 1; size_of_class(index - 1) <= kLargestPooled; ++index) {
    for (const size_t size : {size_of_class(index - 1) + 1, size_of_class(index)}) {
      if (class_of(size).index != index || class_of(size).size != size_of_class(index)) return false;
    }
  }
  return class_of(4096 + sizeof(Header)).size == 4096 + kAlignment;
}());

struct FreeBlock {
  FreeBlock* next;
};

struct Span {
  char* next;
  char* end;

  size_t size() const { return static_cast<size_t>(end - next); }
  char* take(size_t count) { return std::exchange(next, next + count); }
};

struct Heap {
  std::array<FreeBlock*, class_of(kLargestPooled + sizeof(Header)).index + 1> free_blocks;
  Span cutting;  // the next blocks come from here
  Span untouched;
};

constinit thread_local Heap heap{};

// For cook::ScratchHeap, which borrows the memory that the thread has not cut yet.
struct Scratch {
  Heap set_aside;
  bool is_in_use;
};

constinit thread_local Scratch scratch{};

void* label(char* block, Header header) { return new (block) Header{header} + 1; }

[[gnu::noinline]] void* allocate_large(size_t size) {
  auto* block = static_cast<char*>(size < SIZE_MAX / 2 ? std::malloc(size + kAlignment) : nullptr);
  if (!block) throw std::bad_alloc();
  return label(block + kAlignment - sizeof(Header), kFromMalloc);
}

void release(Span span) {
  while (span.size() >= kAlignment) {
    const size_t index = class_of(std::min(span.size(), kLargestPooled) + 1).index - 1;
    operator delete(label(span.take(size_of_class(index)), index));
  }
}

void move_block(Heap& from, Heap& to, size_t index) {
  FreeBlock* block = from.free_blocks[index];
  from.free_blocks[index] = block->next;
  block->next = std::exchange(to.free_blocks[index], block);
}

bool cut_from_class(Heap& from, size_t index) {
  FreeBlock* block = from.free_blocks[index];
  if (!block) return false;
  from.free_blocks[index] = block->next;
  char* start = reinterpret_cast<char*>(block) - sizeof(Header);
  heap.cutting = {start, start + size_of_class(index)};
  return true;
}

bool cut_from_large_block(Heap& from, SizeClass kind) {
  for (size_t index = std::max(kind.index, class_of(kSmallestCut).index); index < from.free_blocks.size(); ++index) {
    if (cut_from_class(from, index)) return true;
  }
  return false;
}

// A lock that is constant-initialised, which std::mutex is not in every standard library.
class FlagLock {
 public:
  void lock() {
    while (is_held_.test_and_set(std::memory_order_acquire)) is_held_.wait(true);
  }

  void unlock() {
    is_held_.clear(std::memory_order_release);
    is_held_.notify_one();
  }

 private:
  std::atomic_flag is_held_;
};

// The free memory of threads that have ended. Without this, `cook --watch` would grow with every round.
struct Leftovers {
  struct Region {
    Region* next;
    Span untouched;
  };

  FlagLock mutex;
  Heap blocks{};
  Region* regions = nullptr;
  std::atomic<bool> has_main_thread = false;
  std::atomic<bool> is_used = false;
};

constinit Leftovers leftovers;

void leave_heap() {
  const std::lock_guard lock(leftovers.mutex);
  leftovers.is_used = true;
  release(std::exchange(heap.cutting, {}));
  for (size_t index = 0; index < heap.free_blocks.size(); ++index) {
    while (heap.free_blocks[index]) move_block(heap, leftovers.blocks, index);
  }
  if (const Span rest = std::exchange(heap.untouched, {}); rest.size() >= kSmallestCut)
    leftovers.regions = new (rest.next) Leftovers::Region{leftovers.regions, rest};
}

// Makes a thread hand its heap to `leftovers` when it ends. The main thread, which is the first to allocate, does not:
// that would only delay the program's exit.
void arrange_to_leave_heap() {
  struct AtThreadEnd {
    ~AtThreadEnd() { leave_heap(); }
  };
  if (!leftovers.has_main_thread.exchange(true)) return;
  [[maybe_unused]] thread_local const AtThreadEnd at_thread_end;
}

// The lock must be held.
void take_leftover_region() {
  if (const Leftovers::Region* region = leftovers.regions; region && heap.untouched.size() == 0) {
    heap.untouched = region->untouched;
    leftovers.regions = region->next;
  }
}

// Blocks are taken a few at a time, so that one thread does not take them all.
bool cut_from_leftovers(SizeClass kind) {
  const std::lock_guard lock(leftovers.mutex);
  if (cut_from_class(leftovers.blocks, kind.index)) {
    for (size_t count = kSmallestCut / kind.size; count > 0 && leftovers.blocks.free_blocks[kind.index]; --count)
      move_block(leftovers.blocks, heap, kind.index);
    return true;
  }
  if (cut_from_large_block(heap, kind) || cut_from_large_block(leftovers.blocks, kind)) return true;
  take_leftover_region();
  return false;
}

[[gnu::noinline]] void find_room(SizeClass kind) {
  if (!heap.cutting.next && !scratch.is_in_use) arrange_to_leave_heap();
  release(std::exchange(heap.cutting, {}));
  if (leftovers.is_used && !scratch.is_in_use ? cut_from_leftovers(kind) : cut_from_large_block(heap, kind)) return;
  const size_t size = std::max(kind.size, kSmallestCut);
  if (size > heap.untouched.size()) {
    auto* region = static_cast<char*>(hlslc::platform::allocate_large_pages(kRegionSize));
    if (!region) throw std::bad_alloc();
    heap.untouched = {region + kAlignment - sizeof(Header), region + kRegionSize};
  }
  char* start = heap.untouched.take(size);
  heap.cutting = {start, start + size};
}

// Whether the free blocks are exactly the scratch memory that has been cut.
bool is_all_scratch_free() {
  const Span borrowed = scratch.set_aside.untouched;
  if (heap.untouched.end != borrowed.end) return false;
  size_t free_size = heap.cutting.size() + heap.untouched.size();
  for (size_t index = 0; index < heap.free_blocks.size(); ++index) {
    for (const FreeBlock* block = heap.free_blocks[index]; block; block = block->next) {
      const auto offset = reinterpret_cast<uintptr_t>(block) - reinterpret_cast<uintptr_t>(borrowed.next);
      if (offset >= borrowed.size()) return false;
      free_size += size_of_class(index);
    }
  }
  return free_size == borrowed.size();
}

}  // namespace

hlslc::cook::ScratchHeap::ScratchHeap() {
  if (leftovers.is_used) {
    const std::lock_guard lock(leftovers.mutex);
    take_leftover_region();
  }
  scratch.set_aside = std::exchange(heap, {.untouched = heap.untouched});
  scratch.is_in_use = true;
}

hlslc::cook::ScratchHeap::~ScratchHeap() {
  scratch.is_in_use = false;
  if (!is_all_scratch_free()) {
    // Something stays, such as a table made on first use. So what was cut joins the thread's heap.
    release(heap.cutting);
    for (size_t index = 0; index < heap.free_blocks.size(); ++index) {
      while (heap.free_blocks[index]) move_block(heap, scratch.set_aside, index);
    }
    scratch.set_aside.untouched = heap.untouched;
  }
  heap = scratch.set_aside;
}

void* operator new(size_t size) {
  if (size > kLargestPooled) return allocate_large(size);
  const SizeClass kind = class_of(size + sizeof(Header));
  if (FreeBlock* block = heap.free_blocks[kind.index]) {
    heap.free_blocks[kind.index] = block->next;
    __builtin_prefetch(block->next);  // in a long cook, free blocks are scattered and would miss the cache
    return block;
  }
  if (kind.size > heap.cutting.size()) find_room(kind);
  return label(heap.cutting.take(kind.size), kind.index);
}

void operator delete(void* memory) noexcept {
  if (!memory) return;
  const Header index = static_cast<Header*>(memory)[-1];
  if (index == kFromMalloc) return std::free(static_cast<char*>(memory) - kAlignment);
  heap.free_blocks[index] = new (memory) FreeBlock{heap.free_blocks[index]};
}

void operator delete(void* memory, size_t) noexcept { operator delete(memory); }
