// A whole number without a suffix deduces int, even where only a uint would hold it.
#include "traits.hlsli"

template <typename T> int is_negative(T value) { return value < 0; }
template <typename T> T halved(T value) { return value >> 1; }

[numthreads(1, 1, 1)]
void main() {
  put(int4(is_negative(1 << 31), is_negative(0x80000000), is_negative(0x80000000u), halved(1 << 31)));
  // expect output: int 1 1 0 -1073741824
}
