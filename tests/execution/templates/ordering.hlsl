// The most specialised template wins, however its pattern is spelled.
#include "traits.hlsli"

template <typename T, typename Tag = int> struct Tagged {};
template <typename T> using Deep = Box<Box<T> >;
template <typename T, typename = void> struct Kind { static const int id = 0; };
template <typename T> struct Kind<Box<T> > { static const int id = 1; };
template <typename T> struct Kind<Deep<T> > { static const int id = 2; };
template <typename T, typename Tag> struct Kind<Tagged<T, Tag> > { static const int id = 3; };
template <typename T> struct Kind<Tagged<T> > { static const int id = 4; };
template <typename T, int N> struct Kind<vector<T, N> > { static const int id = 5; };
template <typename T> struct Kind<vector<T> > { static const int id = 6; };
template <typename T> struct Kind<const T> { static const int id = 7; };
template <typename T, uint N> struct Kind<T[N]> { static const int id = 10 + N; };
template <typename R, typename A> struct Kind<R(A)> { static const int id = 8; };
template <typename R> struct Kind<R()> { static const int id = 9; };
template <typename T> struct Kind<Texture2D<T> > { static const int id = 20; };
template <> struct Kind<float2x2> { static const int id = 21; };

// Equivalent conditions do not keep two patterns from being ordered.
template <typename T, typename U, typename = void> struct Wide { static const int id = 0; };
template <typename T, typename U> struct Wide<T, U, typename EnableIf<(sizeof(T) > 4)>::type> { static const int id = 1; };
template <typename V> struct Wide<V, int, typename EnableIf<(sizeof(V) > 4)>::type> { static const int id = 2; };

// `Void` drops its argument, yet these are two specialisations.
template <typename T, typename = void> struct Has { static const int id = 0; };
template <typename T> struct Has<T, Void<__decltype(T::item)> > { static const int id = 1; };
template <typename T> struct Has<T, Void<__decltype(declval<T>().size())> > { static const int id = 2; };
struct List { int size() { return 0; } };

template <typename T> using Word = vk::Literal<vk::integral_constant<T, 7> >;
template <typename T> struct Pointer { static const int id = 0; };
template <typename I, I Class, typename T> struct Pointer<vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<I, Class> >, T> > { static const int id = Class; };
template <uint Size, typename I, I Class, typename T> struct Pointer<vk::SpirvType<32, Size, 8, vk::Literal<vk::integral_constant<I, Class> >, T> > { static const int id = 1; };
template <typename I, typename T> struct Pointer<vk::SpirvType<32, 8, 8, Word<I>, T> > { static const int id = 2; };

template <typename T, typename U> int pick(T a, U b) { return 1; }
template <typename T> int pick(T a, T b) { return 2; }
template <typename T> int pick(Box<T> a, Box<T> b) { return 3; }
template <> int pick(Box<float> a, Box<float> b) { return 4; }
// A literal may take another argument's type, but only if no overload can do without.
template <typename T> int lone(T a, T b) { return sizeof(T); }

int write(inout int place) { return 1; }
int write(int value) { return 2; }

template <template <typename> class Buffer, typename T> T first_of(Buffer<T> buffer) { return buffer[0]; }
template <template <typename, int> class Vector> int lanes() { return sizeof(Vector<int, 3>) / 4; }

[numthreads(1, 1, 1)]
void main() {
  put(int4(Kind<int>::id, Kind<Box<int> >::id, Kind<Deep<int> >::id, Kind<Tagged<int, float> >::id));
  // expect output: int 0 1 2 3
  put(int4(Kind<Tagged<float> >::id, Kind<int2>::id, Kind<int4>::id, Kind<const Box<int> >::id));
  // expect output: int 4 5 6 7
  put(int4(Kind<int[3]>::id, Kind<int(float)>::id, Kind<void()>::id, Kind<Texture2D>::id));
  // expect output: int 13 8 9 20
  put(Kind<row_major float2x2>::id);
  // expect output: int 21
  put(int3(Wide<int, int>::id, Wide<int2, float>::id, Wide<int2, int>::id));
  // expect output: int 0 1 2
  put(int3(Has<int>::id, Has<Box<int> >::id, Has<List>::id));
  // expect output: int 0 1 2
  put(Pointer<vk::SpirvOpaqueType<32, Word<uint>, int> >::id);
  // expect output: int 7
  put(Pointer<vk::SpirvType<32, 8, 8, Word<uint>, int> >::id);
  // expect output: int 2
  Box<int> whole = {1};
  Box<float> real = {1};
  uint number = 1;
  put(int4(pick(whole, real), pick(number, number), pick(whole, whole), pick(real, real)));
  // expect output: int 1 2 3 4
  put(int2(pick(number, 1), lone(uint2(1, 2), 1)));
  // expect output: int 1 8
  put(write(whole.item + 1));
  // expect output: int 2
  put(int2(first_of(output), lanes<vector>()));
  // expect output: int 0 3
}
