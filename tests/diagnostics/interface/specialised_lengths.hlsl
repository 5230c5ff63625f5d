// flags: --compat=glslc -x hlsl -fshader-stage=comp -fauto-bind-uniforms
// flags: -T cs_6_0
[[vk::constant_id(0)]] const int slots = 2;
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint local[slots] = {1, 2};
  output[0] = local[id];
}
// ---- expected ----
// with --compat=glslc -x hlsl -fshader-stage=comp -fauto-bind-uniforms
// specialised_lengths.hlsl:8:23: error: this needs the array's length, which a specialisation constant gives; loop over its elements instead
//     8 |   uint local[slots] = {1, 2};
//       |                       ^
// with -T cs_6_0
// specialised_lengths.hlsl:8:14: error: an array's size must be a constant integer
//     8 |   uint local[slots] = {1, 2};
//       |              ^~~~~
