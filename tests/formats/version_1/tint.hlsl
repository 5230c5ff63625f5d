cbuffer Frame : register(b1) { float3 tint; float weights[2]; };
RWTexture2D<float4> picture : register(u0);

[numthreads(8, 8, 1)]
void main(uint2 at : SV_DispatchThreadID) { picture[at] = float4(tint, weights[LEVEL]); }
