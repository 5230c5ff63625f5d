// The attribute is the position in the one pixel, and an offset counts sixteenths of a pixel from its centre.
// stage: -T vs_6_0 -E vertex
// stage: -T ps_6_0
// expect target: 0.5 0.5 0.75 0.125
struct Corner {
  float4 position : SV_Position;
  float2 place : PLACE;
};

Corner vertex(uint id : SV_VertexID) {
  const float2 place = 2 * float2(id == 1, id == 2);
  const Corner corner = {float4(2 * place - 1, 0, 1), place};
  return corner;
}

float4 main(Corner corner) : SV_Target {
  return float4(EvaluateAttributeCentroid(corner.place).x, EvaluateAttributeAtCentroid(corner.place).y,
                EvaluateAttributeSnapped(corner.place, int2(4, -6)));
}
