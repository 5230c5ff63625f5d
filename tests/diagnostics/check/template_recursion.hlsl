template <typename T> struct Box {};
template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
void main() { grow<int, 0>(); }
// ---- expected ----
// template_recursion.hlsl:2:50: error: instantiating 'grow' goes more than 256 templates deep
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 255>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 254>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 253>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 252>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 251>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 250>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: in 'grow<int, 249>', needed here
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:2:50: note: and in 248 more instances
//     2 | template <typename T, int N> int grow() { return grow<T, N + 1>() + grow<Box<T>, N>(); }
//       |                                                  ^~~~
// template_recursion.hlsl:3:15: note: in 'grow<int, 0>', needed here
//     3 | void main() { grow<int, 0>(); }
//       |               ^~~~
