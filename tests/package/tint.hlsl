#include "tint.hlsli"

float4 shade(float4 colour : COLOR) : SV_Target { return colour * kTint * SCALE; }
