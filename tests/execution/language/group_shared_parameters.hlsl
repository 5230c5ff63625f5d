// flags: -HV 202x
#define LANE uint
#include "../intrinsics/output.hlsli"

groupshared uint counts[2];

template <typename T> T add_one(groupshared T count) {
  T old;
  InterlockedAdd(count, 1, old);
  return old;
}
uint add_two(groupshared uint count) { return add_one(count) + add_one(count); }
uint kind(groupshared uint count) { return 1; }
uint kind(inout uint count) { return 2; }

[numthreads(1, 1, 1)]
void main() {
  counts[1] = 10;
  uint local = 0;
  // expect output: uint 21 12 2
  put(add_two(counts[1]));
  put(counts[1]);
  put(kind(local));
}
