// A choice that all invocations make alike costs no gradients and no NonUniform.
// flags: -T ps_6_0 -D CONDITION=is_wet
// has 3: OpImageSampleImplicitLod
// lacks: NonUniform
// flags: -T ps_6_0 -D CONDITION=uv.x>0.5
// has 2: OpImageSampleExplicitLod * Grad
// has 1: OpImageSampleImplicitLod
// has: OpCapability SampledImageArrayNonUniformIndexing
Texture2DArray wet, dry;
Texture2D layers[4];
SamplerState filter;
bool is_wet;

float4 main(float3 uv : UV) : SV_Target {
  const Texture2DArray ground = CONDITION ? wet : dry;
  const Texture2D layer = CONDITION ? layers[1] : layers[3];
  return ground.Sample(filter, uv) + layer.Sample(filter, uv.xy);
}
