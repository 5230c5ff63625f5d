// flags: -T ps_6_0 -ferror-limit=0
template <float Scale> struct Scaled {};
template <typename A, typename B> struct Pair {};
template <typename T> T twice(T x) { return 2 * x; }
static Scaled<1> scaled;
static Pair<int> too_few;
static Pair<int, int, int> too_many;
template <> float twice(float x, float y) { return x; }
static const int four = twice(int(2));
template <> int twice(int x) { return x + x; }
template <typename T> struct { T x; };

void main() {}
// ---- expected ----
// template_declarations.hlsl:2:11: error: a template's value must be an integer, bool or enum, not 'float'
//     2 | template <float Scale> struct Scaled {};
//       |           ^~~~~
// template_declarations.hlsl:6:8: error: template parameter 'B' has no argument
//     6 | static Pair<int> too_few;
//       |        ^~~~
// template_declarations.hlsl:7:8: error: this template takes at most 2 arguments
//     7 | static Pair<int, int, int> too_many;
//       |        ^~~~
// template_declarations.hlsl:8:19: error: no template 'twice' matches this specialisation
//     8 | template <> float twice(float x, float y) { return x; }
//       |                   ^~~~~
// template_declarations.hlsl:10:17: error: this specialisation comes after the instance was defined or used
//    10 | template <> int twice(int x) { return x + x; }
//       |                 ^~~~~
// template_declarations.hlsl:11:23: error: only a named struct, function, alias or variable can be a template
//    11 | template <typename T> struct { T x; };
//       |                       ^~~~~~
