// One struct is read under std140 and written under std430, with and without OpCopyLogical.
// flags:
// flags: -fspv-target-env=vulkan1.2
// data Input: uint 7 0 0 0  float 1 0 0 0  2 0 0 0  3 5 0 0  4 6 0 0
// expect output: uint 1 float 1 2 _ 3 5 4 6
// expect rows: 3 4
struct Weights { float values[2]; };
struct Item {
  bool is_set;
  Weights weights;
  float2x2 warp;
};
cbuffer Input { Item item; };
RWStructuredBuffer<Item> output;
RWStructuredBuffer<float2> rows;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  output[0] = item;
  rows[0] = item.warp[id];
}
