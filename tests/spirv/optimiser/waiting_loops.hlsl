// A loop that waits for another invocation stays. One that only reads on its way to an unused result goes.
// flags: -T cs_6_6 -D WAIT=flags[0]
// has 1: OpLoopMerge
// flags: -T cs_6_6 -D WAIT=image[uint2(0,0)]
// has 1: OpLoopMerge
// flags: -T cs_6_6 -D WAIT=ready
// has 1: OpLoopMerge
// has: OpDecorate %ready Volatile
// flags: -T cs_6_6 -D WAIT=vk::RawBufferLoad<uint>(address)
// has 1: OpLoopMerge
// flags: -T cs_6_6 -D WAIT=fixed[0]
// lacks: OpLoopMerge
globallycoherent RWStructuredBuffer<uint> flags;
globallycoherent RWTexture2D<uint> image;
StructuredBuffer<uint> fixed;
RWStructuredBuffer<uint> output;
groupshared volatile uint ready;
uint64_t address;

[numthreads(1, 1, 1)]
void main() {
  uint unused = 0;
  for (uint i = 0; i < fixed[1]; ++i) unused += flags[i];
  for (uint seen = 0; seen == 0;) {
    if (fixed[2] != 0) seen = WAIT;
  }
  output[0] = 1;
}
