// Numbers and directions in fewer bits.
#pragma once

#include "math.hlsli"

namespace packing {

template <uint Bits>
uint toUnorm(float value) {
  return uint(saturate(value) * float((1u << Bits) - 1u) + 0.5);
}

template <uint Bits>
float fromUnorm(uint bits) {
  const uint mask = (1u << Bits) - 1u;
  return float(bits & mask) / float(mask);
}

template <uint Bits>
float fromSnorm(uint bits) {
  int extended = int(bits << (32 - Bits)) >> (32 - Bits);
  return max(float(extended) / float((1u << (Bits - 1)) - 1u), -1.0);
}

uint toRgba8(float4 colour) {
  return toUnorm<8>(colour.r) | toUnorm<8>(colour.g) << 8 | toUnorm<8>(colour.b) << 16 | toUnorm<8>(colour.a) << 24;
}

float4 fromRgba8(uint bits) { return float4(uint4(bits, bits >> 8, bits >> 16, bits >> 24) & 0xFF) / 255.0; }

uint toRgb10A2(float4 colour) {
  return toUnorm<10>(colour.r) | toUnorm<10>(colour.g) << 10 | toUnorm<10>(colour.b) << 20 | toUnorm<2>(colour.a) << 30;
}

float4 fromRgb10A2(uint bits) {
  return float4(fromUnorm<10>(bits), fromUnorm<10>(bits >> 10), fromUnorm<10>(bits >> 20), fromUnorm<2>(bits >> 30));
}

uint toHalves(float2 value) { return f32tof16(value.x) | f32tof16(value.y) << 16; }
float2 fromHalves(uint bits) { return f16tof32(uint2(bits, bits >> 16)); }
float4 fromHalves(uint2 bits) { return float4(fromHalves(bits.x), fromHalves(bits.y)); }

// Small floats are halves without their sign and lowest bits.
uint toR11G11B10(float3 colour) {
  uint3 halves = f32tof16(max(colour, 0.0));
  return (halves.r >> 4 & 0x7FF) | (halves.g >> 4 & 0x7FF) << 11 | (halves.b >> 5 & 0x3FF) << 22;
}

float3 fromR11G11B10(uint bits) { return f16tof32(uint3(bits << 4 & 0x7FF0, bits >> 7 & 0x7FF0, bits >> 17 & 0x7FE0)); }

// Three 9-bit mantissas share one exponent.
uint toSharedExponent(float3 colour) {
  float3 clamped = clamp(colour, 0.0, 65408.0);
  int exponent = max(-16, int(floor(log2(max(largest(clamped), 1e-20))))) + 16;
  uint3 mantissas = min(uint3(clamped * exp2(float(24 - exponent)) + 0.5), 511u);
  return mantissas.r | mantissas.g << 9 | mantissas.b << 18 | uint(exponent) << 27;
}

float3 fromSharedExponent(uint bits) {
  return float3(uint3(bits, bits >> 9, bits >> 18) & 511) * exp2(float(bits >> 27) - 24.0);
}

// A direction, as a point of an octahedron that is unfolded into the square from -1 to 1.
float2 toOctahedron(float3 direction) {
  float2 folded = direction.xy / dot(abs(direction), 1.0);
  return direction.z >= 0.0 ? folded : (1.0 - abs(folded.yx)) * signNotZero(folded);
}

float3 fromOctahedron(float2 folded) {
  float3 direction = float3(folded, 1.0 - abs(folded.x) - abs(folded.y));
  direction.xy -= signNotZero(direction.xy) * saturate(-direction.z);
  return normalize(direction);
}

float3 fromDirection32(uint bits) { return fromOctahedron(float2(fromSnorm<16>(bits), fromSnorm<16>(bits >> 16))); }

uint spreadBits(uint value) {
  value = (value | value << 8) & 0x00FF00FF;
  value = (value | value << 4) & 0x0F0F0F0F;
  value = (value | value << 2) & 0x33333333;
  return (value | value << 1) & 0x55555555;
}

uint toMorton(uint2 position) { return spreadBits(position.x) | spreadBits(position.y) << 1; }

}  // namespace packing
