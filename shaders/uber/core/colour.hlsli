// Colour spaces, exposure and tone curves. Colours are linear, with sRGB's primaries, unless a name says otherwise.
#pragma once

#include "math.hlsli"

static const float3x3 kSrgbToXyz = {0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505};
static const float3x3 kXyzToSrgb = {3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557, -0.2040, 1.0570};
static const float3x3 kSrgbToRec2020 = {0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0114, 0.0164, 0.0880, 0.8956};

float luminance(float3 colour) { return dot(colour, kSrgbToXyz[1]); }

float3 encodeSrgb(float3 colour) {
  return select(colour <= 0.0031308, 12.92 * colour, 1.055 * pow(abs(colour), 1.0 / 2.4) - 0.055);
}

float3 decodeSrgb(float3 encoded) {
  return select(encoded <= 0.04045, encoded / 12.92, pow(abs(encoded + 0.055) / 1.055, 2.4));
}

// The transfer function of HDR10, from candelas on a square metre.
float3 encodePerceptualQuantiser(float3 nits) {
  const float m1 = 2610.0 / 16384.0;
  const float m2 = 2523.0 / 32.0;
  const float c2 = 2413.0 / 128.0;
  const float c3 = 2392.0 / 128.0;
  float3 y = pow(saturate(nits / 10000.0), m1);
  return pow((c3 - c2 + 1.0 + c2 * y) / (1.0 + c3 * y), m2);
}

float3 toYCoCg(float3 colour) {
  return float3(dot(colour, float3(0.25, 0.5, 0.25)), 0.5 * (colour.r - colour.b),
                dot(colour, float3(-0.25, 0.5, -0.25)));
}

float3 fromYCoCg(float3 c) { return float3(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z); }

float3 toHsv(float3 colour) {
  float value = largest(colour);
  float chroma = value - smallest(colour);
  float hue = 0.0;
  if (chroma > 0.0) {
    if (value == colour.r) {
      hue = (colour.g - colour.b) / chroma;
    } else if (value == colour.g) {
      hue = (colour.b - colour.r) / chroma + 2.0;
    } else {
      hue = (colour.r - colour.g) / chroma + 4.0;
    }
  }
  return float3(frac(hue / 6.0), chroma / max(value, kEpsilon), value);
}

float3 fromHsv(float3 hsv) {
  float3 pure = saturate(abs(frac(hsv.x + float3(1.0, 2.0 / 3.0, 1.0 / 3.0)) * 6.0 - 3.0) - 1.0);
  return hsv.z * lerp(1.0, pure, hsv.y);
}

float exposureValue(float aperture, float seconds, float iso) { return log2(square(aperture) / seconds * 100.0 / iso); }
float exposureScale(float value) { return 1.0 / (1.2 * exp2(value)); }

struct Grading {
  float3 lift;
  float saturation;
  float3 gamma;
  float contrast;
  float3 gain;
  float whitePoint;
};

float3 grade(float3 colour, Grading grading) {
  const float middleGrey = 0.18;
  colour = lerp(luminance(colour), colour, grading.saturation);
  colour = middleGrey * safePower(colour / middleGrey, grading.contrast.xxx);
  return safePower(colour * grading.gain + grading.lift, rcp(grading.gamma));
}

enum class ToneCurve { Clamp, Reinhard, Exponential };

float3 toneMap(float3 colour, ToneCurve curve, float whitePoint) {
  switch (curve) {
    case ToneCurve::Reinhard: {
      float level = luminance(colour);
      return colour * (1.0 + level / square(whitePoint)) / (1.0 + level);
    }
    case ToneCurve::Exponential:
      return (1.0 - exp(-colour)) / (1.0 - exp(-whitePoint));
    default:
      return saturate(colour);
  }
}
