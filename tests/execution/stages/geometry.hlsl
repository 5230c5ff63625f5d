// flags: -fvk-invert-y
// stage: -T vs_6_0 -E vertex
// stage: -T gs_6_0 -E geometry
// stage: -T ps_6_0 -E pixel
// draw: 1 points
// expect target: 7 1 0 1
struct Point { float value : VALUE; bool flag : FLAG; };
struct Corner {
  float4 position : SV_Position;
  nointerpolation float3 colour : COLOUR;
};

float4 cover(uint id) { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

Point vertex() {
  Point result = {5, true};
  return result;
}

void emit(inout TriangleStream<Corner> stream, uint id, float3 colour) {
  Corner corner = {cover(id), colour};
  stream.Append(corner);
}

// The third instance draws last.
[instance(3)]
[maxvertexcount(3)]
void geometry(point Point input[1], uint instance : SV_GSInstanceID, uint primitive : SV_PrimitiveID,
              inout TriangleStream<Corner> stream) {
  for (uint i = 0; i < 3; ++i) emit(stream, i, float3(input[0].value + instance, input[0].flag, primitive));
  stream.RestartStrip();
}

float4 pixel(Corner corner) : SV_Target { return float4(corner.colour, 1); }
