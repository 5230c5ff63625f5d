// flags: -T cs_6_0
// has 1: OpImageFetch
// has 1: OpImageSampleExplicitLod
// has 1: OpLoad %float
// lacks: Aliased
// flags: -T cs_6_0 -res-may-alias
// has 2: OpImageFetch
// has 2: OpImageSampleExplicitLod
// has 2: OpLoad %float
// has 4: OpDecorate * Aliased
Texture2D<float> view;
StructuredBuffer<float> list;
RWTexture2D<float> image;
RWStructuredBuffer<float> output;
SamplerState filter;

float read() { return view.Load(0) + view.SampleLevel(filter, 0, 0) + list[0]; }

[numthreads(1, 1, 1)]
void main() {
  image[uint2(0, 0)] = read();
  output[0] = read();
}
