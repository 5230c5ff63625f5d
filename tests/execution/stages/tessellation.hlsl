// The two stages declare their variables in different orders, and must still meet.
// stage: -T vs_6_0 -E vertex
// stage: -T hs_6_0 -E hull
// stage: -T ds_6_0 -E domain
// stage: -T ps_6_0 -E pixel
// draw: 3 patches 3
// expect target: 60 3 20 2
struct Input { float4 corner : CORNER; float weight : WEIGHT; };
struct Control { float weight : WEIGHT; float4 corner : CORNER; };
struct Patch {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  float2 sums : SUMS;
};
struct Output { float4 position : SV_Position; float4 colour : COLOUR; };

float4 cover(uint id) { return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1); }

Input vertex(uint id : SV_VertexID) {
  Input input = {cover(id), id + 1};
  return input;
}

Patch constants(InputPatch<Input, 3> inputs, const OutputPatch<Control, 3> controls) {
  Patch patch = {{2, 2, 2}, 2, float2(controls[0].weight + controls[1].weight + controls[2].weight, inputs[2].weight)};
  return patch;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Control hull(InputPatch<Input, 3> inputs, uint id : SV_OutputControlPointID) {
  Control control = {10 * inputs[id].weight, inputs[id].corner};
  return control;
}

[domain("tri")]
Output domain(const OutputPatch<Control, 3> controls, float3 where : SV_DomainLocation, Patch patch) {
  Output output;
  output.position = where.x * controls[0].corner + where.y * controls[1].corner + where.z * controls[2].corner;
  output.colour = float4(patch.sums, controls[1].weight, patch.inside);
  return output;
}

float4 pixel(Output input) : SV_Target { return input.colour; }
