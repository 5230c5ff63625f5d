// flags: -T gs_6_0
// has 1: BuiltIn Position
// has 2: OpDecorate %out_var_* Stream 1
// has: OpEmitStreamVertex %uint_0
// has: OpEmitStreamVertex %uint_1
struct Vertex { float4 position : SV_Position; float age : AGE; };

[maxvertexcount(2)]
void main(point float4 input[1] : PLACE, inout PointStream<Vertex> drawn, inout PointStream<Vertex> recorded) {
  Vertex vertex = {input[0], 1};
  drawn.Append(vertex);
  recorded.Append(vertex);
}
