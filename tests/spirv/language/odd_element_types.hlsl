// flags: -T ps_6_0 -O0 -fvk-use-scalar-layout
// has 4: OpImageGather
// has: ArrayStride 3
struct Empty {};
typedef Empty Grid[2][3];
RWStructuredBuffer<Grid> grids;
Texture2D<bool4> masks;
SamplerState nearest;

float4 main(float2 uv : UV, int2 offset : OFFSET) : SV_Target {
  grids[0] = grids[offset.x];
  return masks.GatherBlue(nearest, uv, offset, -offset, offset.yx, offset * 2);
}
