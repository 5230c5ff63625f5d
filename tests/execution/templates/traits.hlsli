#define LANE int
#include "../intrinsics/output.hlsli"

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <bool Holds, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { typedef T type; };
template <typename T> using Void = void;
template <typename T> struct Box { T item; };
template <typename T> T declval() {}
