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
// limits.hlsl:2:60: note: in 'Endless<255>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<254>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<253>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<252>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<251>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<250>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: in 'Endless<249>', needed here
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:2:60: note: and in 248 more instances
//     2 | template <int N> struct Endless { static const int value = Endless<N + 1>::value; };
//       |                                                            ^~~~~~~
// limits.hlsl:3:36: note: in 'Endless<0>', needed here
//     3 | float4 main() : SV_Target { return Endless<0>::value; }
//       |                                    ^~~~~~~
