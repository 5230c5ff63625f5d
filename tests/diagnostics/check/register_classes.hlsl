// flags: -T cs_6_0
Texture2D read_only : register(u0);
RWTexture2D<float> writable[2] : register(t1);
cbuffer Material : register(c0) { float4 tint; };
float loose : register(t2);
Texture2D as_in_direct3d9 : register(s0);
[numthreads(64, 32, 1)] void main() {}
// ---- expected ----
// register_classes.hlsl:2:23: error: a 'Texture2D<float4>' goes in a 't' register, not in 'u0'
//     2 | Texture2D read_only : register(u0);
//       |                       ^~~~~~~~
// register_classes.hlsl:3:34: error: a 'RWTexture2D<float>' goes in a 'u' register, not in 't1'
//     3 | RWTexture2D<float> writable[2] : register(t1);
//       |                                  ^~~~~~~~
// register_classes.hlsl:4:20: error: a 'cbuffer' goes in a 'b' register, not in 'c0'
//     4 | cbuffer Material : register(c0) { float4 tint; };
//       |                    ^~~~~~~~
// register_classes.hlsl:5:15: error: a 'float' goes in a 'c' register, not in 't2'
//     5 | float loose : register(t2);
//       |               ^~~~~~~~
// register_classes.hlsl:7:2: error: a group may have at most 1024 threads, not 2048
//     7 | [numthreads(64, 32, 1)] void main() {}
//       |  ^~~~~~~~~~
