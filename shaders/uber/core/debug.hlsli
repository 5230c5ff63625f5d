// Assertions and false colours. None of it is in a shipped build.
#pragma once

#include "colour.hlsli"
#include "config.hlsli"
#include "random.hlsli"

#if DEBUG_VIEWS

enum DebugView { kViewNone, kViewBaseColour, kViewNormal, kViewRoughness, kViewMetalness, kViewLightCount };

struct FailedAssertion {
  uint sourceLine;
  uint3 values;
};

CONSTANTS(DebugConstants, 30, SET_FRAME) {
  uint debugView;
  uint assertionCapacity;
  uint2 debugPixel;
};

WRITABLE(RWStructuredBuffer<FailedAssertion>, failedAssertions, 31, SET_FRAME);
WRITABLE(RWByteAddressBuffer, failedAssertionCount, 32, SET_FRAME);

void reportFailure(uint sourceLine, uint3 values) {
  uint slot;
  failedAssertionCount.InterlockedAdd(0, 1, slot);
  if (slot >= assertionCapacity) return;
  failedAssertions[slot].sourceLine = sourceLine;
  failedAssertions[slot].values = values;
}

#define ASSERT(condition, values)                               \
  do {                                                          \
    if (!(condition)) reportFailure(__LINE__, asuint(values)); \
  } while (false)

// Blue at 0, red at 1.
float3 heatMap(float level) { return fromHsv(float3(0.66 * (1.0 - saturate(level)), 1.0, 1.0)); }

float3 colourOfId(uint id) { return fromHsv(float3(toUnitFloat(scramble(id)), 0.7, 0.9)); }

float gridLines(float2 uv, float cells) {
  float2 pixels = abs(frac(uv * cells - 0.5) - 0.5) / fwidth(uv * cells);
  return 1.0 - saturate(min(pixels.x, pixels.y));
}

#else

#define ASSERT(condition, values)

#endif  // DEBUG_VIEWS
