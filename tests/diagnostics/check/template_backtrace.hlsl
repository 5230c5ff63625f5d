template <typename T> T twice(T x) { return x + x; }
template <typename T> struct Box {
  T item;
  T doubled() { return twice(item); }
};
template <typename T> T first(T a, T b) { return a; }
template <int N> void only_small() { static_assert(N < 4, "too many"); }
struct Opaque { int x; };
float4 main(float f : F, int i : I) : SV_Target {
  Box<Opaque> box;
  box.doubled();
  only_small<7>();
  Box<3> wrong;
  return first(f, i);
}
// ---- expected ----
// template_backtrace.hlsl:1:47: error: '+' cannot be applied to 'Opaque' and 'Opaque'
//     1 | template <typename T> T twice(T x) { return x + x; }
//       |                                               ^
// template_backtrace.hlsl:4:24: note: in 'twice<Opaque>', needed here
//     4 |   T doubled() { return twice(item); }
//       |                        ^~~~~
// template_backtrace.hlsl:10:15: note: in 'Box<Opaque>', needed here
//    10 |   Box<Opaque> box;
//       |               ^~~
// template_backtrace.hlsl:7:52: error: static assertion failed: too many
//     7 | template <int N> void only_small() { static_assert(N < 4, "too many"); }
//       |                                                    ^~~~~
// template_backtrace.hlsl:12:3: note: in 'only_small<7>', needed here
//    12 |   only_small<7>();
//       |   ^~~~~~~~~~
// template_backtrace.hlsl:13:3: error: template parameter 'T' needs a type
//    13 |   Box<3> wrong;
//       |   ^~~
// template_backtrace.hlsl:14:10: error: function 'first' cannot take the arguments (float, int)
//    14 |   return first(f, i);
//       |          ^~~~~
// template_backtrace.hlsl:6:25: note: this one does not fit: 'T' would be both <float> and <int>
//     6 | template <typename T> T first(T a, T b) { return a; }
//       |                         ^~~~~
