#pragma once

namespace hlslc::cook {

// Lives around work that frees all that it allocates. The validator frees its many small blocks in no order, so in a
// long cook each validation would get them back scattered over megabytes. The program's allocator gives such work the
// same run of memory afresh each time. It replaces scratch_heap.cpp at link time.
class ScratchHeap {
 public:
  ScratchHeap();
  ScratchHeap(const ScratchHeap&) = delete;
  ScratchHeap& operator=(const ScratchHeap&) = delete;
  ~ScratchHeap();  // NOLINT(performance-trivially-destructible)
};

}  // namespace hlslc::cook
