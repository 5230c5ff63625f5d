#include "tools/cook/scratch_heap.h"

namespace hlslc::cook {

ScratchHeap::ScratchHeap() = default;
ScratchHeap::~ScratchHeap() = default;

}  // namespace hlslc::cook
