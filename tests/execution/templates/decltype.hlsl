// What `__decltype` gives, which templates can tell apart as in DXC, and what `auto` takes.
// flags: -HV 2021
// flags: -HV 202x
#include "traits.hlsli"

struct Info { static const int fixed = 1; float weight; void fill(inout int place) {} };
template <int N> struct Count { static const int value = N; };
Count<6> six();
struct Seven : __decltype(six()) { static const int more = value + 1; };
float half_of(int value);
template <typename T> struct Result;
template <typename R, typename A> struct Result<R(A)> { typedef R type; };

template <typename T, typename = void> struct IsReference { static const bool value = true; };
template <typename T> struct IsReference<T, Void<T[1]> > { static const bool value = false; };
template <typename T, typename = void> struct Fills { static const bool value = false; };
template <typename T> struct Fills<T, __decltype(declval<T>().fill(declval<int>()))> { static const bool value = true; };
template <typename T, typename = void> struct CanReturn { static const bool value = false; };
template <typename T> struct CanReturn<T, Void<__decltype(declval<T>())> > { static const bool value = true; };
template <typename T, uint N> Count<N> length_of(T items[N]);

template <typename T> T sum(T a, __decltype(a) b) { return a + b; }
template <typename T> auto twice(T value) { return value + value; }
template <typename A, typename B> auto product(A a, B b) -> __decltype(a * b) { return a * b; }
struct Late { int get() { return first(); } auto first() { return 3u; } };
template <typename T> int whole(float value) { return typename T::type(value); }

[numthreads(1, 1, 1)]
void main() {
  Info info;
  int items[2] = {1, 2};
  put(Same<__decltype(Info::fixed), const int>::value);
  // expect output: int 1
  put(Same<__decltype(Info::weight), __decltype(info.weight)>::value);
  // expect output: int 1
  put(Same<Result<__decltype(half_of)>::type, float>::value);
  // expect output: int 1
  put(int2(__decltype(six())::value, Seven::more));
  // expect output: int 6 7
  put(int3(IsReference<__decltype(items[0])>::value, IsReference<__decltype(info.fixed)>::value,
           IsReference<__decltype(items[0] + 1)>::value));
  // expect output: int 1 1 0
  __decltype(items[0]) copy = items[0];
  copy = 5;
  put(items[0]);
  // expect output: int 1
  put(int2(Fills<Info>::value, Fills<int>::value));
  // expect output: int 1 0
  put(int2(__decltype(length_of("abc"))::value, "abc"[1]));
  // expect output: int 4 98
  put(int3(CanReturn<int>::value, CanReturn<int[2]>::value, CanReturn<__decltype("a")>::value));
  // expect output: int 1 0 1
  put(Same<unsigned int(const int), uint(int)>::value);
  // expect output: int 1

  auto count = 2, other = 3;
  const auto lanes = float3(1.5, 2.5, 3.5).zy;
  put(int3(Same<__decltype(count), int>::value, Same<__decltype(lanes), const float2>::value, other));
  // expect output: int 1 1 3
  Late late;
  put(int4(sum(count, 2.5), twice(lanes).x, product(count, lanes.y), late.get()));
  // expect output: int 4 7 5 3
  put(whole<EnableIf<true, int> >(2.5));
  // expect output: int 2
}
