template <typename T> using Alias = int;
template <> struct Alias<int> {};
template <typename T> struct Box {};
template <> typedef enum { kOne } Box<int>;
Alias<int> number;
void main() {}
// ---- expected ----
// specialisation_of_another_kind.hlsl:2:20: error: 'Alias' is another kind of template than this
//     2 | template <> struct Alias<int> {};
//       |                    ^~~~~
// specialisation_of_another_kind.hlsl:4:35: error: 'Box' is another kind of template than this
//     4 | template <> typedef enum { kOne } Box<int>;
//       |                                   ^~~
