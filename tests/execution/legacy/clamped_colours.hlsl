// Before shader model 3 each vertex's colour is clamped, and only then interpolated. Other outputs are not.
// stage: -T vs_2_0 -E vertex
// stage: -T ps_2_0 -E pixel
// expect target: 0.25 0 0.5 7
float4 vertex(uint id : SV_VertexID, out float3 colour : COLOR1, out float other : TEXCOORD0) : POSITION {
  colour = float3(id == 1 ? 100 : 0, -1, 0.5);
  other = 7;
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

float4 pixel(float3 colour : COLOR1, float other : TEXCOORD0) : COLOR { return float4(colour, other); }
