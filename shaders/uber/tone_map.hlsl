// Turns the lit scene into what the display wants.

#include "core/common.hlsli"

RESOURCE(Texture2D, scene, 0, SET_PASS);
RESOURCE(Texture2D, bloom, 1, SET_PASS);
WRITABLE(RWTexture2D<float4>, display, 2, SET_PASS);

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
  if (any(pixel >= uint2(viewportSize))) return;
  float2 uv = pixelToUv(pixel + 0.5);
  float3 colour = lerp(sampleBicubic(scene, uv).rgb, sampleTent(bloom, uv, rcp(sizeOf(bloom))), bloomStrength);
  colour = grade(colour, grading);
#if HDR_DISPLAY
  colour = encodePerceptualQuantiser(200.0 * mul(kSrgbToRec2020, colour));
#else
  colour = encodeSrgb(toneMap(colour, (ToneCurve)toneCurve, grading.whitePoint));
#endif
  Random random = Random::forPixel(pixel, frameNumber);
  display[pixel] = float4(colour + (random.next() - 0.5) / 255.0, 1.0);
}
