// Where SPIR-V needs a constant, a value that was never set must not arrive as OpUndef.
// flags: -T ps_6_0 -fspv-target-env=vulkan1.1
// has 1: OpImageSampleImplicitLod * ConstOffset
// has 2: OpImageGather * ConstOffset
// has 4: OpGroupNonUniformQuadBroadcast
// flags: -T ps_6_0 -fspv-target-env=vulkan1.1 -O0
// has 2: OpImageGather * ConstOffset
Texture2D picture;
SamplerState smooth;

float4 main(float2 uv : UV) : SV_Target {
  int2 unset, half_set;
  half_set.x = 1;
  uint lane;
  return picture.Sample(smooth, uv, unset) + picture.Sample(smooth, uv, half_set) + picture.Load(int3(uv, 0), unset) +
         picture.GatherRed(smooth, uv, unset, half_set, int2(2, 2), unset) + QuadReadLaneAt(uv.x, lane);
}
