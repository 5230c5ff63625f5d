// One struct serves both stages.
// flags: -T ps_6_0 -WX
// lacks: PointSize
// has: OpDecorate %in_var_COLOUR Location 0
// flags: -T ps_6_0 -O0 -fspv-preserve-interface
// lacks: PointSize
struct Point {
  [[vk::builtin("PointSize")]] float size : PSIZE;
  float4 colour : COLOUR;
};
float4 main(Point input) : SV_Target { return input.colour; }
