// flags: -T ps_6_0 -E mian
// flags: -T vs_6_0
[shader("pixel")]
float4 main() : SV_Target { return 0; }
