template <typename T> struct Box { T value; };
template <template <typename> class Same> using Same = int;
Same<Box> number;
void main() {}
// ---- expected ----
// alias_named_like_its_parameter.hlsl:2:49: error: 'Same' is already declared in this scope
//     2 | template <template <typename> class Same> using Same = int;
//       |                                                 ^~~~
// alias_named_like_its_parameter.hlsl:3:1: note: in 'Same<Box>', needed here
//     3 | Same<Box> number;
//       | ^~~~
// alias_named_like_its_parameter.hlsl:1:30: note: the earlier declaration
//     1 | template <typename T> struct Box { T value; };
//       |                              ^~~
