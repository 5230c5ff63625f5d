// expect output: uint 6 0 0 1  6 0 1 0  6 1 1 3  6 3 2 2
RWStructuredBuffer<uint4> output;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  output[index] = uint4(WaveActiveSum(index), WavePrefixSum(index), WavePrefixCountBits(index % 2 == 0), QuadReadAcrossX(index));
}
