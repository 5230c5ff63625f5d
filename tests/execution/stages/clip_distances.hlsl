// Distances are packed by semantic index, so the two stages may split and order them differently.
// stage: -T vs_6_0 -E vertex
// stage: -T ps_6_0 -E pixel
// expect target: 1 2 3 0
float4 cover(uint id) { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

float4 vertex(uint id : SV_VertexID, out float late : SV_ClipDistance1, out float2 early : SV_ClipDistance0)
    : SV_Position {
  early = float2(1, 2);
  late = 3;
  return cover(id);
}

float4 pixel(float first : SV_ClipDistance0, float2 rest : SV_ClipDistance1) : SV_Target {
  return float4(first, rest, 0);
}
