// flags: -T ps_6_0
// has: OpExecutionMode %main PixelInterlockOrderedEXT
// has: OpDecorate %layers Coherent
// has 1: OpBeginInvocationInterlockEXT
// has 1: OpEndInvocationInterlockEXT
// flags: -T ps_6_0 -DPER_SAMPLE=sample
// has: OpExecutionMode %main SampleInterlockOrderedEXT
#ifndef PER_SAMPLE
#define PER_SAMPLE
#endif
RasterizerOrderedTexture2D<float> layers;

float4 main(float4 position : SV_Position, PER_SAMPLE float alpha : ALPHA) : SV_Target {
  uint2 pixel = uint2(position.xy);
  float below = layers[pixel];
  if (alpha > 0) layers[pixel] = below + alpha;
  return below;
}
