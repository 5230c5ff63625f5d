// flags: -T ps_6_0 -ferror-limit=2
static float a = first, b = second, c = third;

void main() {}
// ---- expected ----
// error_limit.hlsl:2:18: error: unknown name 'first'
//     2 | static float a = first, b = second, c = third;
//       |                  ^~~~~
// error_limit.hlsl:2:29: error: unknown name 'second'
//     2 | static float a = first, b = second, c = third;
//       |                             ^~~~~~
// hlslc: note: only the first 2 errors are shown; -ferror-limit=0 shows all
