// data words: uint 10 11 12 13 14 15
// data pairs: int 1 2  3 4  5 6
// data queue: int 7 8 9
// data counter.var.queue: int 3
// data counter.var.counted: int 5
// expect counter.var.queue: int 1
// expect counter.var.counted: int 4
// expect stored: uint _ 11 12 13  12 13 14 15
#define LANE int
#include "output.hlsli"
ByteAddressBuffer words;
RWByteAddressBuffer stored;
StructuredBuffer<int2> pairs;
ConsumeStructuredBuffer<int> queue;
RWStructuredBuffer<int> counted;

[numthreads(1, 1, 1)]
void main() {
  // expect output: int 11 12
  put(words.Load2(4));
  // expect output: int 13 14 15
  put(words.Load3(12));
  // expect output: int 12 13 14 15
  put(words.Load4(8));
  stored.Store3(4, words.Load3(4));
  stored.Store4(16, words.Load4(8));
  uint size;
  words.GetDimensions(size);
  // expect output: int 24
  put(size);
  // expect output: int 5 6
  put(pairs.Load(2));
  // expect output: int 9
  put(queue.Consume());
  // expect output: int 8
  put(queue.Consume());
  // expect output: int 4
  put(counted.DecrementCounter());
}
