// stage: -T vs_6_8 -E vertex
// stage: -T ps_6_8
// texture target: rgba32f 2 2
#include "pixel_quad.hlsli"

void test(float2 pixel) {
  const float plane = 3 * pixel.x - 5 * pixel.y;
  // expect output: 3
  put(ddx(plane));
  // expect output: -5
  put(ddy(plane));
  // expect output: 8
  put(fwidth(plane));
  // expect output: 3
  put(ddx_coarse(plane));
  // expect output: -5
  put(ddy_coarse(plane));
  // A fine derivative differs between the rows or the columns.
  const float saddle = plane + 7 * pixel.x * pixel.y;
  // expect output: 3
  put(ddx_fine(saddle));
  // expect output: 10
  put(QuadReadAcrossY(ddx_fine(saddle)));
  // expect output: -5
  put(ddy_fine(saddle));
  // expect output: 2
  put(QuadReadAcrossX(ddy_fine(saddle)));
}
