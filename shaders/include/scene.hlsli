// What the vertex and pixel shaders share.
#pragma once

cbuffer Frame : register(b0) {
  float4x4 worldToClip;
  float4x4 worldToShadow;
  float3 eyePosition;
  uint pointLightCount;
  float3 toSun;
  float3 sunColour;
  float3 ambientColour;
};

struct Varyings {
  float4 clipPosition : SV_Position;
  float3 position : POSITION;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;  // w is the sign of the bitangent
  float2 uv : TEXCOORD0;
};
