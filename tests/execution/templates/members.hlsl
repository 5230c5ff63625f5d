// A member is instantiated only when it is used, from wherever it is defined.
// data input: int 6
#include "traits.hlsli"
StructuredBuffer<int> input;

template <typename T> struct Info {
  static const int unused = T::missing;
  struct Unused { typename T::Missing part; };
  static const int outside;
  static const T table[];
  static int read;
  int id();
  template <typename U> static int size(U value);
  struct Inner { T twice(T value); template <typename U> struct Deepest { static int sum(); }; };
};
template <typename T> struct Info<Box<T> > { int id(); };

int early() { Info<int> info; return info.id() + Info<int>::outside; }

template <typename T> const int Info<T>::outside = 10;
template <> const int Info<float>::outside = 20;
template <typename T> const T Info<T>::table[] = {1, 2, 3};
template <typename T> int Info<T>::read = input[0];
template <typename T> int Info<T>::id() { return 1; }
template <typename V> int Info<Box<V> >::id() { return 2; }
template <> int Info<float>::id() { return 3; }
template <typename T> template <typename U> int Info<T>::size(U value) { return sizeof(T) + sizeof(U); }
template <> template <typename U> int Info<uint>::size(U value) { return 100; }
template <typename T> T Info<T>::Inner::twice(T value) { return 2 * value; }
template <typename T> template <typename U> int Info<T>::Inner::Deepest<U>::sum() { return sizeof(T) + sizeof(U); }

// This is initialised before the function's body, and so the member, is instantiated.
template <typename T> int read_member() { return Info<T>::read; }
static int copied = read_member<int>();

struct Colour { int level; static const Colour black; };
const Colour Colour::black = {9};

template <int N> static const int factorial = N * factorial<N - 1>;
template <> const int factorial<0> = 1;

template <typename T, int N = 2> int times(T value);
template <typename U, int M> int times(U value) { return M * value; }

[numthreads(1, 1, 1)]
void main() {
  Info<Box<int> > boxed;
  Info<float> real;
  put(int4(early(), boxed.id(), real.id(), Info<float>::outside));
  // expect output: int 11 2 3 20
  put(int2(sizeof(Info<int>::table), Info<int>::table[2]));
  // expect output: int 12 3
  put(int2(Info<int>::size(int2(1, 2)), Info<uint>::size(1)));
  // expect output: int 12 100
  Info<int>::Inner inner;
  put(int2(inner.twice(4), Info<int>::Inner::Deepest<int3>::sum()));
  // expect output: int 8 16
  put(int4(copied, Colour::black.level, factorial<5>, times(4)));
  // expect output: int 6 9 120 8
}
