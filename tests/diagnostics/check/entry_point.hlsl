// flags: -T ps_6_0 -E mian
// flags: -T vs_6_0
[shader("pixel")]
float4 main() : SV_Target { return 0; }
// ---- expected ----
// with -T ps_6_0 -E mian
// hlslc: error: the entry point 'mian' is not defined; did you mean 'main'?
// with -T vs_6_0
// entry_point.hlsl:3:2: error: 'main' is marked as another stage than the profile's
//     3 | [shader("pixel")]
//       |  ^~~~~~
