// Draws one quad of 2 by 2 pixels. Each runs test(), and only the first writes to `output`.
RWStructuredBuffer<float> output;
static uint next;
static bool is_first;

void put(float x) {
  if (is_first) output[next++] = x;
}
void put(float4 lanes) {
  for (int i = 0; i < 4; ++i) put(lanes[i]);
}

float4 vertex(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

// `pixel` is (0, 0) in the first, and grows by one with each pixel.
void test(float2 pixel);
float4 main(float4 position : SV_Position) : SV_Target {
  is_first = all(position.xy < 1);
  test(position.xy - 0.5);
  return 0;
}
