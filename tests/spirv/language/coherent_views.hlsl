// A descriptor is coherent if any type that it is seen through is, and its neighbours of the same type are not.
// flags: -T cs_6_6 -D READ=by_typedef[0]
// has 1: OpDecorate * Coherent
// has: OpDecorate %by_typedef Coherent
// flags: -T cs_6_6 -D READ=through_parameter(plain)
// has 1: OpDecorate * Coherent
// has: OpDecorate %plain Coherent
// has 2: OpLoad %uint
// flags: -T cs_6_6 -D READ=((Words)ResourceDescriptorHeap[0])[0]
// has: OpDecorate %ResourceDescriptorHeap Coherent
// flags: -T cs_6_6 -D READ=from_heap()[0]
// has: OpDecorate %ResourceDescriptorHeap Coherent
// flags: -T cs_6_6 -D READ=through_field(plain)
// has: OpDecorate %plain Coherent
// flags: -T cs_6_6 -D READ=plain[0]
// lacks: Coherent
typedef globallycoherent RWStructuredBuffer<uint> Words;
Words by_typedef;
RWStructuredBuffer<uint> plain;
RWStructuredBuffer<uint> output;

struct Holder {
  Words words[1];
};

uint through_parameter(globallycoherent RWStructuredBuffer<uint> words) { return words[0] + words[0]; }
Words from_heap() { return ResourceDescriptorHeap[0]; }
uint through_field(RWStructuredBuffer<uint> words) {
  Holder holder;
  holder.words[0] = words;
  return holder.words[0][0];
}

[numthreads(1, 1, 1)]
void main() { output[0] = READ; }
