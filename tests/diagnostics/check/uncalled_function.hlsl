// flags: -T ps_6_0
// flags: -T ps_6_0 --check-reachable-only
float fine(float brightness) { return brightness; }
float uncalled(float brightness) { return brigtness; }
float4 main() : SV_Target { return 1; }
// ---- expected ----
// with -T ps_6_0
// uncalled_function.hlsl:4:43: error: unknown name 'brigtness'; did you mean 'brightness'?
//     4 | float uncalled(float brightness) { return brigtness; }
//       |                                           ^~~~~~~~~
//   fix | float uncalled(float brightness) { return brightness; }
// with -T ps_6_0 --check-reachable-only
// compiles
