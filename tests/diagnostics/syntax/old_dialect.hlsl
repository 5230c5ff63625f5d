// flags: -T ps_6_0 -HV 2018
template <typename T> T same(T x) { return x; }
// ---- expected ----
// old_dialect.hlsl:2:1: error: templates need HLSL 2021; compile with -HV 2021
//     2 | template <typename T> T same(T x) { return x; }
//       | ^~~~~~~~
// hlslc: error: the entry point 'main' is not defined
