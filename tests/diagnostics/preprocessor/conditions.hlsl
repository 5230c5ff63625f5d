// flags: -P
#if
#elif 1 +
#elif (1
#elif 1 2
#elif 1 ? 2
#elif 1.5
#elif "text"
#elif 4 % (2 - 2)
#elif VERSION(1, 2)
#elif defined
#elif defined(A
#elif __has_include
#endif
// ---- expected ----
// conditions.hlsl:2:2: error: expected a value in the condition
//     2 | #if
//       |  ^~
// conditions.hlsl:3:9: error: expected a value in the condition
//     3 | #elif 1 +
//       |         ^
// conditions.hlsl:4:8: error: expected ')' in the condition
//     4 | #elif (1
//       |        ^
// conditions.hlsl:5:9: error: expected an operator or the end of the condition
//     5 | #elif 1 2
//       |         ^
// conditions.hlsl:6:11: error: expected ':' in the condition
//     6 | #elif 1 ? 2
//       |           ^
// conditions.hlsl:7:7: error: a condition takes only 64-bit integers, and '1.5' is not one
//     7 | #elif 1.5
//       |       ^~~
// conditions.hlsl:8:7: error: expected a value in the condition, but found '"text"'
//     8 | #elif "text"
//       |       ^~~~~~
// conditions.hlsl:9:9: error: division by zero in the condition
//     9 | #elif 4 % (2 - 2)
//       |         ^
// conditions.hlsl:10:7: error: 'VERSION' is not a macro that takes arguments
//    10 | #elif VERSION(1, 2)
//       |       ^~~~~~~
// conditions.hlsl:11:7: error: expected a name after 'defined'
//    11 | #elif defined
//       |       ^~~~~~~
// conditions.hlsl:12:15: error: expected ')' after the operand of 'defined'
//    12 | #elif defined(A
//       |               ^
// conditions.hlsl:13:7: error: expected a file name in parentheses after '__has_include'
//    13 | #elif __has_include
//       |       ^~~~~~~~~~~~~
