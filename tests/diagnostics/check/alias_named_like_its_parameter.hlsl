template <typename T> struct Box { T value; };
template <template <typename> class Same> using Same = int;
Same<Box> number;
void main() {}
// ---- expected ----
// alias_named_like_its_parameter.hlsl:2:49: error: 'Same' is already declared in this scope
//     2 | template <template <typename> class Same> using Same = int;
//       |                                                 ^~~~
// alias_named_like_its_parameter.hlsl:2:37: note: the earlier declaration
//     2 | template <template <typename> class Same> using Same = int;
//       |                                     ^~~~
