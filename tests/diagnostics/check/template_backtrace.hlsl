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
