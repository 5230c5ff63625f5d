// flags: -T ps_6_0 -ferror-limit=0
cbuffer Frame { uint count; };
float loose : packoffset(c0);
[numthreads(1, 1, 1)] static float not_a_function;
[[vk::binding(1)]] void not_a_resource() {}
void registered() : register(t0) {}
struct Payload { float distance : read(hull); };
struct Vertex { float2 uv : TEXCOORD(0); };
[numthreads(1.5, 1, 1)] void fraction() {}
[numthreads(1, 1)] void too_few() {}
[numthreads(count, 1, 1)] void variable() {}
[domain(3)] void number() {}
[numthreads(1, 1, 1)] [numthreads(2, 1, 1)] void twice() {}
[WaveSize(24)] void uneven() {}
[WaveSize(64, 32)] void reversed() {}
[WaveSize(16, 32, 64)] void preferred() {}

void main() {
  float local : COLOR;
  [unroll(2, 3)] for (int i = 0; i < 2; ++i) {}
  [unroll] if (count) {}
}
// ---- expected ----
// attribute_arguments.hlsl:3:15: error: 'packoffset' applies only to the members of a cbuffer or tbuffer
//     3 | float loose : packoffset(c0);
//       |               ^~~~~~~~~~
// attribute_arguments.hlsl:4:2: warning: [numthreads] applies only to functions [-Wignored-attributes]
//     4 | [numthreads(1, 1, 1)] static float not_a_function;
//       |  ^~~~~~~~~~
// attribute_arguments.hlsl:5:7: error: [[vk::binding]] cannot be put on this kind of declaration
//     5 | [[vk::binding(1)]] void not_a_resource() {}
//       |       ^~~~~~~
// attribute_arguments.hlsl:6:21: error: 'register' cannot be put on this kind of declaration
//     6 | void registered() : register(t0) {}
//       |                     ^~~~~~~~
// attribute_arguments.hlsl:7:40: error: a payload is accessed by 'caller', 'anyhit', 'closesthit' or 'miss'
//     7 | struct Payload { float distance : read(hull); };
//       |                                        ^~~~
// attribute_arguments.hlsl:8:29: error: a semantic takes no arguments; 'register' and 'packoffset' do
//     8 | struct Vertex { float2 uv : TEXCOORD(0); };
//       |                             ^~~~~~~~
// attribute_arguments.hlsl:9:13: warning: [numthreads] takes an integer; the fraction is dropped [-Wattribute-type]
//     9 | [numthreads(1.5, 1, 1)] void fraction() {}
//       |             ^~~
// attribute_arguments.hlsl:10:2: error: [numthreads] takes 3 arguments
//    10 | [numthreads(1, 1)] void too_few() {}
//       |  ^~~~~~~~~~
// attribute_arguments.hlsl:11:13: error: this argument of [numthreads] must be a constant integer
//    11 | [numthreads(count, 1, 1)] void variable() {}
//       |             ^~~~~
// attribute_arguments.hlsl:12:9: error: this argument of [domain] must be a string
//    12 | [domain(3)] void number() {}
//       |         ^
// attribute_arguments.hlsl:13:2: error: this [numthreads] contradicts the one after it
//    13 | [numthreads(1, 1, 1)] [numthreads(2, 1, 1)] void twice() {}
//       |  ^~~~~~~~~~
// attribute_arguments.hlsl:14:2: error: a wave size is a power of two from 4 to 128, not 24
//    14 | [WaveSize(24)] void uneven() {}
//       |  ^~~~~~~~
// attribute_arguments.hlsl:15:2: error: the least wave size is greater than the greatest
//    15 | [WaveSize(64, 32)] void reversed() {}
//       |  ^~~~~~~~
// attribute_arguments.hlsl:16:2: error: the preferred wave size is outside the range
//    16 | [WaveSize(16, 32, 64)] void preferred() {}
//       |  ^~~~~~~~
// attribute_arguments.hlsl:19:17: error: a local variable cannot have a semantic
//    19 |   float local : COLOR;
//       |                 ^~~~~
// attribute_arguments.hlsl:20:4: error: [unroll] takes at most one count
//    20 |   [unroll(2, 3)] for (int i = 0; i < 2; ++i) {}
//       |    ^~~~~~
// attribute_arguments.hlsl:21:4: warning: [unroll] does not apply to this statement and is ignored [-Wattribute-statement]
//    21 |   [unroll] if (count) {}
//       |    ^~~~~~
