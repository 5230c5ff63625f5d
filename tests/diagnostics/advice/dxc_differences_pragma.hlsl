// flags: -T ps_6_0
#pragma dxc diagnostic warning "-Wdxc-differences"
float4 main(float4 p : P) : SV_Target { return lit(p.x, p.y, p.z); }
// ---- expected ----
// dxc_differences_pragma.hlsl:3:48: warning: 'lit' raises to the power; DXC multiplies [-Wdxc-differences]
//     3 | float4 main(float4 p : P) : SV_Target { return lit(p.x, p.y, p.z); }
//       |                                                ^~~~~~~~~~~~~~~~~~
// compiles
