// flags: -P
#pragma meant for another compiler
#pragma pack_matrix(diagonal)
#pragma dxc diagnostic pop
#pragma dxc diagnostic ignored conversion
#pragma pop_macro("A")
#pragma push_macro(A)
_Pragma(once)
// ---- expected ----
// pragmas.hlsl:3:2: warning: expected 'pack_matrix(row_major)' or 'pack_matrix(column_major)' [-Wignored-pragmas]
//     3 | #pragma pack_matrix(diagonal)
//       |  ^~~~~~
// pragmas.hlsl:4:2: warning: this 'pop' has no 'push' before it [-Wunknown-pragmas]
//     4 | #pragma dxc diagnostic pop
//       |  ^~~~~~
// pragmas.hlsl:5:2: warning: expected 'push', 'pop', or 'ignored', 'warning' or 'error' and a name like "-Wconversion" [-Wunknown-pragmas]
//     5 | #pragma dxc diagnostic ignored conversion
//       |  ^~~~~~
// pragmas.hlsl:6:2: warning: macro 'A' was not pushed [-Wignored-pragmas]
//     6 | #pragma pop_macro("A")
//       |  ^~~~~~
// pragmas.hlsl:7:2: error: expected the name of a macro in quotes and parentheses
//     7 | #pragma push_macro(A)
//       |  ^~~~~~
// pragmas.hlsl:8:1: error: '_Pragma' takes one string
//     8 | _Pragma(once)
//       | ^~~~~~~
