float ping(float x);
float pong(float x) { return ping(x); }
float ping(float x) { return pong(x); }
float missing(float x);
float4 main() : SV_Target { return ping(1) + missing(2); }
// ---- expected ----
// recursion.hlsl:3:7: error: 'ping' calls itself, and shaders cannot recurse
//     3 | float ping(float x) { return pong(x); }
//       |       ^~~~
// recursion.hlsl:2:30: note: this call closes the circle
//     2 | float pong(float x) { return ping(x); }
//       |                              ^~~~
// recursion.hlsl:5:46: error: 'missing' is called but never defined
//     5 | float4 main() : SV_Target { return ping(1) + missing(2); }
//       |                                              ^~~~~~~
// recursion.hlsl:4:7: note: it is declared here
//     4 | float missing(float x);
//       |       ^~~~~~~
