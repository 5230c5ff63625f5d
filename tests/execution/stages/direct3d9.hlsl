// VPOS is the pixel's corner, VFACE is a sign, two inputs may share a semantic, and each uniform starts a register.
// flags: -fvk-use-dx-layout
// stage: -T vs_3_0 -E vertex
// stage: -T ps_3_0 -E pixel
// data $Globals: 10 0 0 0  20 0 0 0
// expect target: 0 1 7 30
float first;
float second;

float4 vertex(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : POSITION {
  uv = float2(3, 4);
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

float4 pixel(float2 corner : VPOS, float face : VFACE, float u : TEXCOORD, float2 uv : texcoord0) : COLOR {
  return float4(corner.x + corner.y, abs(face), u + uv.y, first + second);
}
