int trailing() -> int { return 1; }
static namespace hidden {}
using Three = 3;
void main() {}
// ---- expected ----
// modern_declarations.hlsl:1:1: error: a function with its return type after '->' starts with 'auto'
//     1 | int trailing() -> int { return 1; }
//       | ^~~
// modern_declarations.hlsl:2:1: error: a namespace can be 'inline', but not 'static'
//     2 | static namespace hidden {}
//       | ^~~~~~
// modern_declarations.hlsl:3:15: error: 'using' gives a name to a type, and this is an expression
//     3 | using Three = 3;
//       |               ^
