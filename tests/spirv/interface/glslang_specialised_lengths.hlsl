// An array's length may be arithmetic on specialisation constants, and its default bounds nothing.
// flags: --compat=glslc -x hlsl -fshader-stage=comp -fauto-bind-uniforms
// has: OpDecorate %slots SpecId 0
// has: OpTypeArray %uint %slots
// has 1: OpSpecConstantOp %int IMul %slots %int_2
// has: OpAccessChain * %squares %int_5
// has: OpAccessChain * %local %int_3
// has: OpAccessChain * %maps %int_4
// lacks: OpCapability RuntimeDescriptorArray
[[vk::constant_id(0)]] static const int slots = 2;
static const uint twice = slots * 2;
groupshared uint squares[slots];
Texture2D<uint> maps[slots];
RWStructuredBuffer<uint> output;

uint last(uint values[twice]) { return values[twice - 1]; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint local[twice];
  local[3] = maps[4].Load(0);
  squares[id] = last(local);
  output[0] = squares[5];
}
