// flags: -T ps_6_0 -D MARGIN
// flags: -T ps_6_0 -D NAMESPACE
// flags: -T ps_6_0 -D DOUBLED
#if defined(MARGIN)
struct Light
{
    float reach;

struct Input
{
    float4 position : SV_Position;
[[vk::location(0)]] float depth : DEPTH;
};
#elif defined(NAMESPACE)
namespace scene {
float first(float x) {
    if (x > 0)
        x = 1;
    }
    return x;
}
float second(float x) { return first(x); }
}
#else
struct Light {
    float reach;
}};
#endif
void main() { absent; }
// ---- expected ----
// with -T ps_6_0 -D MARGIN
// braces_in_other_styles.hlsl:9:1: error: expected '}' before 'struct'
//     9 | struct Input
//       | ^~~~~~
// braces_in_other_styles.hlsl:6:1: note: this '{' is never closed
//     6 | {
//       | ^
// braces_in_other_styles.hlsl:29:15: error: unknown name 'absent'; did you mean 'asint'?
//    29 | void main() { absent; }
//       |               ^~~~~~
// with -T ps_6_0 -D NAMESPACE
// braces_in_other_styles.hlsl:18:9: error: expected '{' before 'x'
//    18 |         x = 1;
//       |         ^
//   fix |         { x = 1;
// braces_in_other_styles.hlsl:29:15: error: unknown name 'absent'; did you mean 'asint'?
//    29 | void main() { absent; }
//       |               ^~~~~~
// with -T ps_6_0 -D DOUBLED
// braces_in_other_styles.hlsl:27:2: error: this '}' closes nothing
//    27 | }};
//       |  ^
// braces_in_other_styles.hlsl:29:15: error: unknown name 'absent'; did you mean 'asint'?
//    29 | void main() { absent; }
//       |               ^~~~~~
