// flags: -T ps_6_5 -fspv-target-env=vulkan1.2 -O0 -fvk-use-dx-layout
// has 4: OpImageGather
// has: OpMemberDecorate %type_Odd 1 Offset 32
// has: OpUndef
// lacks: OpConstantNull
cbuffer Odd {
  [[vk::offset(4)]] row_major float2x2 rotation;
  float4 tint;
};
Texture2D<bool4> masks;
SamplerState nearest;

typedef RayQuery<0> Queries[2];
[noinline] void take(Queries queries) {}

float4 main(float2 uv : UV, int2 offset : OFFSET) : SV_Target {
  take((Queries)0);
  return rotation._11 * tint * masks.GatherBlue(nearest, uv, offset, -offset, offset.yx, offset * 2);
}
