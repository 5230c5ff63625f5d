// flags: -T ps_6_0
// has: OpName %material_maps "material.maps"
// has: OpDecorate %material_maps Binding 0
// has: OpDecorate %material_filter Binding 2
// has: OpDecorate %grid Binding 3
// has: OpTypeArray %* %uint_6
// flags: -T ps_6_0 -fspv-flatten-resource-arrays
// has: OpName %material_maps_1_ "material.maps[1]"
// has: OpDecorate %material_maps_1_ Binding 1
// has: OpDecorate %grid_5_ Binding 8
struct Material {
  Texture2D maps[2];
  SamplerState filter;
  float4 read(uint map, float2 uv) { return maps[map].Sample(filter, uv); }
};
Material material;
Texture2D grid[2][3];

float4 main(float2 uv : UV, uint map : MAP) : SV_Target {
  return material.read(1, uv) + material.maps[map].Load(0) + grid[1][2].Load(0);
}
