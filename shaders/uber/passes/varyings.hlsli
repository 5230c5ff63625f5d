// What the vertex shader hands to the pixel shader.
#pragma once

#include "../core/config.hlsli"
#include "../core/platform.hlsli"

#define PASS_SHADES (PASS == PASS_GBUFFER || PASS == PASS_FORWARD)

struct Varyings {
  float4 clipPosition : SV_Position;
  LOCATION(0) nointerpolation uint instance : INSTANCE;
  LOCATION(1) float2 uv : TEXCOORD0;
#if PASS_SHADES
  LOCATION(2) float3 position : POSITION;
  LOCATION(3) float3 normal : NORMAL;
  LOCATION(4) float4 tangent : TANGENT;
  LOCATION(5) float3 colour : COLOR;
#elif PASS == PASS_VELOCITY
  LOCATION(2) float4 now : TEXCOORD1;
  LOCATION(3) float4 before : TEXCOORD2;
#endif
};
