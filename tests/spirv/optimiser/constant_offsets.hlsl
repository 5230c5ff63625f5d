// An offset becomes a constant through a call, a table and a loop that asks for no unrolling, at any level.
// flags: -T ps_6_0 -O0
// has 3: OpImageSampleImplicitLod * ConstOffset
// lacks: OpLoopMerge
// flags: -T ps_6_0 -O3
// has 3: OpImageSampleImplicitLod * ConstOffset
// lacks: OpLoopMerge
Texture2D image;
SamplerState linear_clamp;

float4 Tap(float2 uv, int2 offset) { return image.Sample(linear_clamp, uv, offset); }

float4 main(float2 uv : TEXCOORD) : SV_Target {
  int2 offsets[] = {int2(-1, 0), int2(1, 0), int2(0, 2)};
  float4 sum = 0;
  for (int i = 0; i < 3; ++i) sum += Tap(uv, offsets[i]);
  return sum;
}
