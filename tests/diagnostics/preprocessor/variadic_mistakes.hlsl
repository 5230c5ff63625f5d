// flags: -T ps_6_0 -ferror-limit=0
#define NESTED(...) __VA_OPT__(__VA_OPT__(x))
#define BARE(...) __VA_OPT__ x
#define PAIR(a, b, ...) a
PAIR(1)
PAIR(1,
#include "variadic_mistakes.hlsl"
)

void main() {}
// ---- expected ----
// variadic_mistakes.hlsl:2:32: error: '__VA_OPT__' cannot stand inside another
//     2 | #define NESTED(...) __VA_OPT__(__VA_OPT__(x))
//       |                                ^~~~~~~~~~
// variadic_mistakes.hlsl:3:19: error: expected '(' after '__VA_OPT__'
//     3 | #define BARE(...) __VA_OPT__ x
//       |                   ^~~~~~~~~~
// variadic_mistakes.hlsl:5:1: error: macro 'PAIR' takes at least 2 arguments, but is given 1
//     5 | PAIR(1)
//       | ^~~~~~~
// variadic_mistakes.hlsl:4:9: note: the macro is defined here
//     4 | #define PAIR(a, b, ...) a
//       |         ^~~~
// variadic_mistakes.hlsl:7:2: error: '#include' cannot stand among a macro's arguments
//     7 | #include "variadic_mistakes.hlsl"
//       |  ^~~~~~~
