// Before shader model 6.10, a shader may define its intrinsics for itself.
// expect output: uint 7
RWStructuredBuffer<uint> output;

uint GetGroupWaveIndex() { return 7; }

[numthreads(1, 1, 1)]
void main() { output[0] = GetGroupWaveIndex(); }
