// `>=` is one token, and so compares where `>` would end the arguments.
#include "traits.hlsli"

template <bool B> struct Flag { static const int value = B; };
template <int N> struct AtLeastTwo { static const int value = Flag<N>=2>::value; };
template <bool B> int flag() { return B; }

[numthreads(1, 1, 1)]
void main() {
  put(int4(AtLeastTwo<2>::value, AtLeastTwo<1>::value, flag<sizeof(int2)>=8>(), flag<3 >= 4>()));
  // expect output: int 1 0 1 0
}
