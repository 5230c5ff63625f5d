// The left side of a comma still runs, and the descriptor after it still comes from the heap.
// flags: -T cs_6_6
// has 2: OpAtomicIAdd
// has 1: OpAccessChain * %ResourceDescriptorHeap* %int_3
// has 1: OpAccessChain * %ResourceDescriptorHeap* %int_5
// has 1: OpImageFetch
// has 1: OpImageWrite
RWByteAddressBuffer visits;
void visit() { visits.InterlockedAdd(0, 1); }

[numthreads(1, 1, 1)]
void main() {
  Buffer<float> from = (visit(), ResourceDescriptorHeap[3]);
  RWBuffer<float> to = (visit(), ResourceDescriptorHeap)[5];
  to[0] = from[0];
}
