// Cut in two along u, the quad samples u * u at 0, 0.5 and 1, so the pixels get 0.125 and 0.625 of it. Uncut, they
// would get 0.25 and 0.75.
// stage: -T vs_6_0 -E vertex
// stage: -T hs_6_0 -E hull
// stage: -T ds_6_0 -E domain
// stage: -T ps_6_0 -E pixel
// draw: 2 patches 2
// data in.var.VALUE: 1 3
// texture target: rg32f 2 1
// tolerance: 1e-3
// expect target: 2.5 4  4.5 4
struct Point {
  float value : VALUE;
};

struct Patch {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
  float sum : SUM;
};

struct Corner {
  float4 position : SV_Position;
  float2 colour : COLOR;
};

Point vertex(Point input) { return input; }

Patch describePatch(InputPatch<Point, 2> points) {
  Patch patch = {2, 2, 2, 2, 2, 2, points[0].value + points[1].value};
  return patch;
}

[domain("quad")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(2)]
[patchconstantfunc("describePatch")]
Point hull(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID) {
  Point doubled = {2 * points[id].value};
  return doubled;
}

[domain("quad")]
Corner domain(Patch patch, float2 uv : SV_DomainLocation, const OutputPatch<Point, 2> points) {
  Corner corner = {float4(uv * 2 - 1, 0, 1), lerp(points[0].value, points[1].value, uv.x * uv.x), patch.sum};
  return corner;
}

float2 pixel(Corner input) : SV_Target { return input.colour; }
