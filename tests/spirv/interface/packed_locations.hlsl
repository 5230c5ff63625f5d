// flags: -T vs_6_0 -pack-optimized
// has: OpDecorate %in_var_X Location 0
// has: OpDecorate %in_var_Y Location 1
// has: OpDecorate %out_var_A Location 0
// has: OpDecorate %out_var_LIST Location 0
// has: OpDecorate %out_var_LIST Component 1
// has: OpDecorate %out_var_ID Location 2
// has: OpDecorate %out_var_BASIS Location 3
// has: OpDecorate %out_var_SCREEN Location 5
// has: OpDecorate %out_var_B Location 0
// has: OpDecorate %out_var_B Component 3
// has: OpDecorate %out_var_FLAG Location 2
// has: OpDecorate %out_var_FLAG Component 1
// has 3: OpDecorate * Component
// flags: -T ps_6_0 -E pixel -pack-optimized -fspv-preserve-interface
// has: OpDecorate %in_var_LIST Component 1
// has: OpDecorate %in_var_SCREEN Location 5
// has: OpDecorate %in_var_B Component 3
// has: OpDecorate %in_var_FLAG Location 2
// has: OpDecorate %in_var_FLAG Component 1
// has: OpDecorate %out_var_SV_Target1 Location 1
// has 3: OpDecorate * Component
struct Between {
  float4 position : SV_Position;
  float a : A;
  float2 list[2] : LIST;
  uint id : ID;
  float2x2 basis : BASIS;
  noperspective float screen : SCREEN;
  float b : B;
  bool flag : FLAG;
};

Between main(float x : X, float y : Y) { return (Between)(x + y); }

void pixel(Between input, out float first : SV_Target0, out float second : SV_Target1) {
  first = input.a;
  second = input.b;
}
