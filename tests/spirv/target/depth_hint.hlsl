// flags: -T ps_6_0
// has: OpTypeImage %float 2D 2 0 0 1 Unknown
// flags: -T ps_6_0 -fvk-disable-depth-hint
// has: OpTypeImage %float 2D 0 0 0 1 Unknown
Texture2D albedo;

float4 main(uint2 pixel : PIXEL) : SV_Target { return albedo[pixel]; }
