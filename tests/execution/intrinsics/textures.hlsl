// texture picture: rgba32f 2 2
// data picture: 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16
// texture written: rgba32f 1 1
// data written: 1 2 3 4
// expect written: 1 20 3 40
// sampler nearest:
// expect output: float 5 10 15 8  10 14 6 2  2 2 1 0
Texture2D<float4> picture;
RWTexture2D<float4> written;
SamplerState nearest;
RWStructuredBuffer<float4> output;

[numthreads(1, 1, 1)]
void main() {
  output[0] = float4(picture.Load(int3(1, 0, 0)).x, picture[uint2(0, 1)].y, picture.mips[0][uint2(1, 1)].z,
                     picture.SampleLevel(nearest, 0.25, 0, int2(1, 0)).w);
  output[1] = picture.GatherGreen(nearest, 0.5);
  float width;
  uint height, levels;
  picture.GetDimensions(0, width, height, levels);
  output[2] = float4(width, height, levels, 0);
  written[uint2(0, 0)].yw *= 10;
}
