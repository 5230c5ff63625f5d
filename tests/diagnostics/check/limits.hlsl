float huge[100000][100000];
template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
float4 main() : SV_Target { return Endless<0>::value; }
// ---- expected ----
// limits.hlsl:1:11: error: this array is too large; a type may hold at most 67108864 scalars
//     1 | float huge[100000][100000];
//       |           ^~~~~~~~
// limits.hlsl:2:60: error: instantiating 'Endless' goes more than 256 templates deep
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
