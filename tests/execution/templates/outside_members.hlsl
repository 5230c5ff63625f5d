// A member that is defined outside sees all of the structs around it, and one inside only what comes before it.
#include "traits.hlsli"

static const int level = 77;
using Wide = int;
int call() { return 77; }

template <typename T> struct Outer {
  struct Middle {
    static const int inside = level;
    static int value;
    static int called;
    static int size;
    struct Plain;
    template <typename U> struct Generic;
  };
  static const int level = 5;
  using Wide = int3;
  static int call() { return 6; }
};
template <typename T> int Outer<T>::Middle::value = level;
template <typename T> int Outer<T>::Middle::called = call();
template <typename T> int Outer<T>::Middle::size = sizeof(Wide);
template <typename T> struct Outer<T>::Middle::Plain { static const int value = level; };
template <typename T> template <typename U> struct Outer<T>::Middle::Generic { static const int value = level; };

[numthreads(1, 1, 1)]
void main() {
  using Middle = Outer<int>::Middle;
  put(int4(Middle::inside, Middle::value, Middle::called, Middle::size));
  // expect output: int 77 5 6 12
  put(int2(Middle::Plain::value, Middle::Generic<int>::value));
  // expect output: int 5 5
}
