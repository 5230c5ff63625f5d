// Each of two instances of the shader turns the one point into a quad over half of the target.
// stage: -T vs_6_0 -E vertex
// stage: -T gs_6_0 -E geometry
// stage: -T ps_6_0 -E pixel
// draw: 1 points
// data in.var.VALUE: 10
// texture target: r32f 2 1
// expect target: 10 11
struct Corner {
  float4 position : SV_Position;
  float value : VALUE;
};

float vertex(float value : VALUE) : VALUE { return value; }

[instance(2)]
[maxvertexcount(4)]
void geometry(point float value[1] : VALUE, uint instance : SV_GSInstanceID, inout TriangleStream<Corner> stream) {
  for (int i = 0; i < 4; ++i) {
    Corner corner = {float4(int(instance) - 1 + (i & 1), (i & 2) - 1, 0, 1), value[0] + instance};
    stream.Append(corner);
  }
  stream.RestartStrip();
}

float pixel(Corner input) : SV_Target { return input.value; }
