// The entry point is not also reported as missing.
float4 main(float2 uv : UV,) : SV_Target { return uv.x; }
// ---- expected ----
// broken_entry_point.hlsl:2:28: error: expected a type, found ')'
//     2 | float4 main(float2 uv : UV,) : SV_Target { return uv.x; }
//       |                            ^
