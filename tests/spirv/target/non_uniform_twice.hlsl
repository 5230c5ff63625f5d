// flags: -T cs_6_0
// has 2: OpDecorate %* NonUniform
StructuredBuffer<uint> inputs[4];
RWStructuredBuffer<uint> output;

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint index = NonUniformResourceIndex(id & 3);
  output[id] = inputs[NonUniformResourceIndex(index)][0];
}
