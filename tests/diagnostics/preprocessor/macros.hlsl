// flags: -P -ferror-limit=0
#define 1
#define A(x, x)
#define B(x y)
#define C(x,)
#define D(..., x)
#define E(x) #y
#define F ## x
#define G x ##
#define H(...) __VA_OPT__(x
#define SIZE 1
#define SIZE 1
#define SIZE 2
#define JOIN(a, b) a##b
#define NEGATIVE(a) JOIN(-, a)
	float x = NEGATIVE(x);
JOIN(1)
JOIN(1,
// ---- expected ----
// macros.hlsl:2:9: error: expected the name of a macro
//     2 | #define 1
//       |         ^
// macros.hlsl:3:14: error: the macro already has this parameter
//     3 | #define A(x, x)
//       |              ^
// macros.hlsl:4:13: error: expected ',' or ')' after the macro's parameter
//     4 | #define B(x y)
//       |             ^
// macros.hlsl:5:13: error: expected the name of a macro parameter
//     5 | #define C(x,)
//       |             ^
// macros.hlsl:6:14: error: expected ')' after '...'
//     6 | #define D(..., x)
//       |              ^
// macros.hlsl:7:14: error: a parameter must follow '#'
//     7 | #define E(x) #y
//       |              ^
// macros.hlsl:8:11: error: '##' cannot start a macro's body
//     8 | #define F ## x
//       |           ^~
// macros.hlsl:9:15: error: '##' cannot end a macro's body
//     9 | #define G x ##
//       |               ^
// macros.hlsl:10:28: error: expected ')' to close '__VA_OPT__'
//    10 | #define H(...) __VA_OPT__(x
//       |                            ^
// macros.hlsl:13:9: warning: macro 'SIZE' is redefined with another meaning [-Wmacro-redefined]
//    13 | #define SIZE 2
//       |         ^~~~
// macros.hlsl:12:9: note: the earlier definition is here
//    12 | #define SIZE 1
//       |         ^~~~
// macros.hlsl:16:12: error: pasting '-' and 'x' does not give one token
//    16 |     float x = NEGATIVE(x);
//       |               ^~~~~~~~~~~
// macros.hlsl:15:21: note: expanded from macro 'NEGATIVE'
//    15 | #define NEGATIVE(a) JOIN(-, a)
//       |                     ^~~~~~~~~~
// macros.hlsl:14:23: note: expanded from macro 'JOIN'
//    14 | #define JOIN(a, b) a##b
//       |                       ^
// macros.hlsl:17:1: error: macro 'JOIN' takes 2 arguments, but is given 1
//    17 | JOIN(1)
//       | ^~~~~~~
// macros.hlsl:14:9: note: the macro is defined here
//    14 | #define JOIN(a, b) a##b
//       |         ^~~~
// macros.hlsl:18:1: error: the arguments of macro 'JOIN' have no closing ')'
//    18 | JOIN(1,
//       | ^~~~
