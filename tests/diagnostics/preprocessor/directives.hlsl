// flags: -P -ferror-limit=0
#inclde "a.hlsli"
#frobnicate
#error the shadow map   needs a size
#warning this path is slow
#pragma message("building " __FILE__)
#include a.hlsli
#line ten
#line 5 name
#undef
#undef A B
#else
#ifdef A
#else
#elif 1
#endif A
#if 1
/* never closed
// ---- expected ----
// directives.hlsl:2:2: error: unknown directive '#inclde'; did you mean '#include'?
//     2 | #inclde "a.hlsli"
//       |  ^~~~~~
// directives.hlsl:3:2: error: unknown directive '#frobnicate'
//     3 | #frobnicate
//       |  ^~~~~~~~~~
// directives.hlsl:4:2: error: #error the shadow map   needs a size
//     4 | #error the shadow map   needs a size
//       |  ^~~~~
// directives.hlsl:5:2: warning: this path is slow [-W#warnings]
//     5 | #warning this path is slow
//       |  ^~~~~~~
// directives.hlsl:6:2: warning: building directives.hlsl [-W#pragma-messages]
//     6 | #pragma message("building " __FILE__)
//       |  ^~~~~~
// directives.hlsl:7:10: error: expected a file name, as "name" or <name>
//     7 | #include a.hlsli
//       |          ^
// directives.hlsl:8:7: error: expected a line number
//     8 | #line ten
//       |       ^~~
// directives.hlsl:9:9: error: expected a quoted file name
//     9 | #line 5 name
//       |         ^~~~
// directives.hlsl:10:7: error: expected the name of a macro
//    10 | #undef
//       |       ^
// directives.hlsl:11:10: warning: the rest of this '#undef' line is ignored [-Wextra-tokens]
//    11 | #undef A B
//       |          ^
// directives.hlsl:12:2: error: '#else' has no '#if' before it
//    12 | #else
//       |  ^~~~
// directives.hlsl:15:2: error: '#elif' follows this conditional's '#else'
//    15 | #elif 1
//       |  ^~~~
// directives.hlsl:16:8: warning: the rest of this '#endif' line is ignored [-Wextra-tokens]
//    16 | #endif A
//       |        ^
// directives.hlsl:17:2: error: this conditional has no '#endif'
//    17 | #if 1
//       |  ^~
// directives.hlsl:18:1: error: this comment has no closing '*/'
//    18 | /* never closed
//       | ^
