// Pixels of one quad choose different textures, and each still gets the level that the whole quad's coordinates give.
// stage: -T vs_6_0 -E vertex
// stage: -T ps_6_0 -E pixel
// texture target: rgba32f 2 2
// texture grass: r32f 4 4 mips 3
// texture rock: r32f 4 4 mips 3
// data grass: 1*16 2*4 3
// data rock: 10*16 20*4 30
// expect target: 2 3 1 0  20 30 1 0  2 3 1 0  20 30 1 0
// tolerance: 0.02
Texture2D<float> grass, rock;
SamplerState nearest;

float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

float4 pixel(float4 position : SV_Position) : SV_Target {
  const Texture2D<float> map = position.x > 1 ? rock : grass;
  const float2 uv = position.xy / 2;
  return float4(map.Sample(nearest, uv), map.SampleBias(nearest, uv, 1), map.CalculateLevelOfDetail(nearest, uv), 0);
}
