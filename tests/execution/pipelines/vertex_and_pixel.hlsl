// stage: -T vs_6_0 -E vertex
// stage: -T ps_6_0 -E pixel
// draw: 4 strip
// texture target: rgba32f 2 2
// expect target: 0.25 0.25 0.5 7   0.75 0.25 1.5 7   0.25 0.75 0.5 7   0 0 0 0
struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  nointerpolation int tag : TAG;
};

Varyings vertex(uint id : SV_VertexID) {
  const float2 uv = float2(id & 1, id >> 1);
  Varyings output = {float4(uv * 2 - 1, 0, 1), uv, 7};
  return output;
}

float4 pixel(Varyings input) : SV_Target {
  if (all(input.uv > 0.5)) discard;
  return float4(input.uv, input.position.x, input.tag);
}
