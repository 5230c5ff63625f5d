// flags: -T vs_6_0 -E vertex
// flags: -T cs_6_6 -E compute
// flags: -T ps_6_0 -E pixel
Texture2D image;
SamplerState smooth;
RWStructuredBuffer<float4> output;
float4 vertex(float2 uv : UV) : SV_Position { return image.Sample(smooth, uv); }
[numthreads(3, 1, 1)] void compute() { output[0] = ddx(output[1]); }
float4 pixel(float2 uv : UV, int2 offset : OFFSET) : SV_Target { return image.Sample(smooth, uv, offset); }
// ---- expected ----
// with -T vs_6_0 -E vertex
// operations.hlsl:7:60: error: the vertex shader 'vertex' cannot sample without a level or gradients; use SampleLevel or SampleGrad
//     7 | float4 vertex(float2 uv : UV) : SV_Position { return image.Sample(smooth, uv); }
//       |                                                            ^~~~~~
// with -T cs_6_6 -E compute
// operations.hlsl:8:52: error: derivatives need [numthreads] to have an even x and y, or to be one row of 4n threads
//     8 | [numthreads(3, 1, 1)] void compute() { output[0] = ddx(output[1]); }
//       |                                                    ^~~
// with -T ps_6_0 -E pixel
// operations.hlsl:9:79: error: a texture offset must be a constant, except in a gather
//     9 | float4 pixel(float2 uv : UV, int2 offset : OFFSET) : SV_Target { return image.Sample(smooth, uv, offset); }
//       |                                                                               ^~~~~~
