// An atomic reaches groupshared memory through an inout parameter.
// expect output: uint 8
RWStructuredBuffer<uint> output;
groupshared uint count;

void bump(inout uint counter) { InterlockedAdd(counter, 1); }
void bump_through(inout uint counter) { bump(counter); }

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
  if (index == 0) count = 0;
  GroupMemoryBarrierWithGroupSync();
  bump_through(count);
  GroupMemoryBarrierWithGroupSync();
  output[0] = count;
}
