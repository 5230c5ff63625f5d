float broken(float a float b) { return a; }
static const int k = ;
struct S { int x }
// ---- expected ----
// global_recovery.hlsl:1:22: error: expected ')', found 'float'
//     1 | float broken(float a float b) { return a; }
//       |                      ^~~~~
// global_recovery.hlsl:2:22: error: expected an expression, found ';'
//     2 | static const int k = ;
//       |                      ^
// global_recovery.hlsl:3:16: error: expected ';' after 'x'
//     3 | struct S { int x }
//       |                ^
//   fix | struct S { int x; }
// hlslc: error: the entry point 'main' is not defined
