// expect output: int 5 12 120 1 2 3 4 7 100 8 1 0 6 9 42 5
RWStructuredBuffer<int> output;

template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <typename T, int N> T sum(vector<T, N> v) {
  T total = 0;
  for (int i = 0; i < N; ++i) total += v[i];
  return total;
}

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T> struct Rank { static const int value = 1; };
template <typename T, int N> struct Rank<vector<T, N> > { static const int value = 2; };
template <int N> struct Rank<vector<uint, N>> { static const int value = 3; };
template <typename T, int N> struct Rank<T[N]> { static const int value = N; };

template <bool Holds, typename T = void> struct When {};
template <typename T> struct When<true, T> { using type = T; };
template <typename T> typename When<sizeof(T) == 4, int>::type by_size(T x) { return 7; }
template <typename T> typename When<sizeof(T) != 4, int>::type by_size(T x) { return 100; }

template <typename T, int Count = 2> struct Stack {
  T items[Count];
  T top();
  template <typename U> U as() { return (U)items[0]; }
};
template <typename T, int Count> T Stack<T, Count>::top() { return items[Count - 1]; }

template <typename T> using Pair = vector<T, 2>;
template <typename T> T second(Pair<T> both) { return both.y; }

template <typename T> int tag(T x);
int early() { return tag(1.0); }
template <typename T> int tag(T x) { return 9; }
template <> int tag<bool>(bool x) { return 42; }

template <typename T> struct Plus { static T apply(T a, T b) { return a + b; } };
namespace folding {
template <template <typename> class Operation> int fold(int2 v) { return Operation<int>::apply(v.x, v.y); }
}
namespace shorthand = folding;

[numthreads(1, 1, 1)]
void main() {
  output[0] = larger(5, 2);
  output[1] = sum(int3(3, 4, 5));
  output[2] = Factorial<5>::value;
  output[3] = Rank<float>::value;
  output[4] = Rank<float3>::value;
  output[5] = Rank<uint2>::value;
  output[6] = Rank<float[4]>::value;
  output[7] = by_size(1.0f);
  output[8] = by_size(float2(1, 2));
  Stack<int> stack = {3, 8};
  output[9] = stack.top();
  output[10] = stack.as<bool>();
  output[11] = std::is_same<__decltype(stack.top()), uint>::value;
  output[12] = second(int2(5, 6));
  output[13] = early();
  output[14] = tag(true);
  output[15] = shorthand::fold<Plus>(int2(2, 3));
}
