// A template sees the names that were declared before it. Only a dependent call also finds later functions, and only in
// its arguments' namespaces.
#include "traits.hlsli"

int kind(float value) { return 1; }
namespace detail { int bump(float value) { return 10; } }
namespace shapes { struct Bar {}; template <typename T> int extent(T value) { return 1; } }
template <typename T> int4 probe(T value) {
  shapes::Bar fixed;
  T copy = value;
  return int4(kind(3), detail::bump(3), extent(fixed), extent(copy));
}
int kind(int value) { return 2; }
namespace detail { int bump(int value) { return 20; } }
namespace shapes { int extent(Bar bar) { return 2; } int boxed(Box<Bar> bar) { return 3; } }

static const int scale = 5;
template <typename T> struct Base { static const int scale = 7; T count; };
template <typename T> struct Dependent : Base<T> { int2 get() { return int2(scale, this.scale); } };
template <typename T> struct Fixed : Base<int> { int get() { return scale + Base::scale; } };

// The parser skips a dependent base too, where a name may be of another kind.
template <typename T> struct Typed { typedef T scale; int own() { return 1; } };
template <typename T> struct Untyped : Typed<T> { int get() { return scale + this.Typed<T>::own(); } };

namespace far { static const int depth = 1; }
namespace near {
static const int depth = 2;
int get() { using namespace far; return depth; }
inline namespace v2 { template <typename T> struct Op { static const int id = 1; }; }
}
template <> struct near::Op<int> { static const int id = depth; };

struct Lamp { int far; int glow() { return far::depth + far; } };

// The parser cannot tell which specialisation is meant.
template <typename T> struct Either { static const int x = 3; };
template <> struct Either<float> { typedef int x; };
template <typename T> using Chosen = Either<T>;

// A member template does not see the members after it.
typedef int Unit;
struct Early { template <typename T> static Unit size(T value) { return sizeof(T); } typedef int2 Unit; };

// As in DXC, only a method or a lone static member hides an intrinsic.
struct Shadow {
  static int abs(int value) { return 7; }
  template <typename T> static int max(T a, T b) { return 7; }
  static int3 get() { return int3(abs(-1), max(1, 2), max<int>(1, 2)); }
};

[numthreads(1, 1, 1)]
void main() {
  shapes::Bar bar;
  put(probe(bar));
  // expect output: int 1 10 1 2
  Box<shapes::Bar> box;
  put(boxed(box));
  // expect output: int 3
  Dependent<int> dependent;
  Fixed<int> fixed;
  put(int3(dependent.get(), fixed.get()));
  // expect output: int 5 7 14
  put(int3(near::get(), near::Op<int>::id, near::Op<float>::id));
  // expect output: int 2 2 1
  put(((Untyped<int>)0).get());
  // expect output: int 6
  Lamp lamp = {4};
  put(lamp.glow());
  // expect output: int 5
  Chosen<float>::x whole = (Either<float>::x)2.5;
  using Whole = Either<float>::x;
  put(int4(whole, Either<int>::x * 2, Either<float>::x(4.5), sizeof(Either<float>::x)));
  // expect output: int 2 6 4 4
  put(Same<__decltype(Early::size(1)), Whole>::value);
  // expect output: int 1
  put(Shadow::get());
  // expect output: int 7 2 2
}
