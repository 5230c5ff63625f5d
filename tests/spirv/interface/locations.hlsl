// flags: -T vs_6_0
// has: OpDecorate %in_var_WORLD Location 0
// has: OpDecorate %in_var_COLOR Location 4
// has: OpDecorate %out_var_UV2 Location 0
// has: OpDecorate %out_var_UV3 Location 1
// has: OpDecorate %out_var_ID Location 2
// has: OpDecorate %out_var_UV2 NoPerspective
// has: BuiltIn ClipDistance
// has: OpTypeArray %float %uint_3
// lacks: OpName %in_var_UNUSED
// flags: -T vs_6_0 -fvk-stage-io-order=alpha -fspv-preserve-interface -fspv-reflect
// has: OpDecorate %in_var_COLOR Location 0
// has: OpDecorate %in_var_UNUSED Location 1
// has: OpDecorate %out_var_ID Location 0
// has: OpDecorateString %in_var_COLOR UserSemantic "COLOR"
struct Coordinates {
  float2 near;
  float2 far;
};
struct Output {
  float4 position : SV_Position;
  noperspective Coordinates uv : UV2;
  float2 second : SV_ClipDistance1;
  float first : SV_ClipDistance0;
};

Output main(float4x4 world : WORLD, float4 colour : COLOR, float unused : UNUSED, out uint id : ID) {
  id = 1;
  Output output = {mul(world, colour), colour, colour.xyz};
  return output;
}
