// texture row: r32f 8 mips 3
// texture volume: r32f 8 4 2 mips 2
// texture texels: r32f
// data texels: 1 2 3 4 5
// texture written: r32f 3 2
// data written: 1 2 3 4 5 6
#include "output.hlsli"
Texture1D<float> row;
Texture3D<float> volume;
Buffer<float> texels;
RWTexture2D<float> written;

[numthreads(1, 1, 1)]
void main() {
  uint4 size;
  texels.GetDimensions(size.x);
  // expect output: 5
  put(size.x);
  written.GetDimensions(size.x, size.y);
  // expect output: 3 2
  put(size.xy);
  volume.GetDimensions(size.x, size.y, size.z);
  // expect output: 8 4 2
  put(size.xyz);
  row.GetDimensions(2, size.x, size.y);
  // expect output: 2 3
  put(size.xy);
  volume.GetDimensions(1, size.x, size.y, size.z, size.w);
  // expect output: 4 2 1 2
  put(size);
  // expect output: 4
  put(texels.Load(3));
  // expect output: 5
  put(written.Load(int2(1, 1)));
}
