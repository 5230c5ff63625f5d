// Literals never bring in 64-bit types of their own accord.
// flags: -T ps_6_0 -O0
// lacks: OpCapability Float64
// lacks: OpCapability Int64
float4 main(int i : I) : SV_Target { return (i ? 1.5 : 2.5) * (i > 2 ? 3 : 4) + (1 << i) + sqrt(2.0) + ((i ? 1 : 2) < 2); }
