float a;
@ float b;
float c; # float d;
-> float e;
float4 main() : SV_Target { return a; }
// ---- expected ----
// stray_between_declarations.hlsl:2:1: error: stray character '@' in the source
//     2 | @ float b;
//       | ^
// stray_between_declarations.hlsl:3:10: error: expected a declaration, found '#'
//     3 | float c; # float d;
//       |          ^
// stray_between_declarations.hlsl:4:1: error: HLSL has no pointers; use '.' in place of '->'
//     4 | -> float e;
//       | ^~
