// flags: --compat=glslc -x hlsl -fshader-stage=tese
// has: OpDecorate %position Location 0
// has: OpDecorate %height Location 1
struct Point {
  float4 position : POSITION;
};
struct Constants {
  float height : HEIGHT;
};

[domain("tri")]
float4 main(Constants constants, const OutputPatch<Point, 3> patch) : SV_Position {
  return patch[0].position * constants.height;
}
