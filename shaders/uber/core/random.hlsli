// Hashes, sequences and noise.
#pragma once

#include "math.hlsli"

uint scramble(uint value) {
  value = (value ^ value >> 16) * 0x85EBCA6Bu;
  value = (value ^ value >> 13) * 0xC2B2AE35u;
  return value ^ value >> 16;
}

uint scramble(uint2 value) { return scramble(value.x ^ scramble(value.y)); }
uint scramble(uint3 value) { return scramble(value.x ^ scramble(value.yz)); }

// From 0 up to 1, by filling a float's mantissa.
float toUnitFloat(uint bits) { return asfloat(0x3F800000u | bits >> 9) - 1.0; }

struct Random {
  uint state;

  static Random forPixel(uint2 pixel, uint frame) {
    Random result = {scramble(uint3(pixel, frame))};
    return result;
  }

  float next() {
    state = state * 1664525u + 1013904223u;
    return toUnitFloat(scramble(state));
  }

  float2 nextPair() {
    float first = next();
    return float2(first, next());
  }
};

float2 hammersley(uint index, uint count) { return float2((index + 0.5) / count, toUnitFloat(reversebits(index))); }

float halton(uint index, uint base) {
  float result = 0.0;
  for (float weight = 1.0 / base; index > 0; index /= base, weight /= base) result += weight * (index % base);
  return result;
}

static const uint kBayer[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

float orderedDither(uint2 pixel) { return (kBayer[pixel.y % 4 * 4 + pixel.x % 4] + 0.5) / 16.0; }

// Neighbouring pixels and frames get values that are far apart.
float latticeNoise(float2 pixel, uint frame) {
  return frac(dot(floor(pixel), float2(0.7548777, 0.5698403)) + 0.618034 * (frame % 64));
}

float valueNoise(float3 position) {
  uint3 cell = asuint(int3(floor(position)));
  float3 blend = smootherStep((float3)0.0, (float3)1.0, frac(position));
  float sum = 0.0;
  [unroll] for (uint corner = 0; corner < 8; ++corner) {
    uint3 offset = uint3(corner, corner >> 1, corner >> 2) & 1;
    float3 weights = select(offset != 0, blend, 1.0 - blend);
    sum += weights.x * weights.y * weights.z * toUnitFloat(scramble(cell + offset));
  }
  return sum;
}

float fractalNoise(float3 position, uint octaves) {
  float sum = 0.0;
  float amplitude = 0.5;
  while (octaves-- > 0) {
    sum += amplitude * valueNoise(position);
    position *= 2.02;
    amplitude *= 0.5;
  }
  return sum;
}

// The distance to the nearest of one random point in each cell.
float cellularNoise(float2 position) {
  float nearest = 8.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      int2 cell = int2(floor(position)) + int2(x, y);
      Random random = Random::forPixel(asuint(cell), 0);
      nearest = min(nearest, lengthSquared(cell + random.nextPair() - position));
    }
  }
  return sqrt(nearest);
}
