// A buffer that is assigned has a counter, a heap view takes on its variable's coherence, and an empty block is nothing.
// flags: -T cs_6_6 -fspv-preserve-bindings
// has: OpDecorate %assigned Binding 0
// has: OpDecorate %counter_var_assigned Binding 1
// has: OpDecorate %ResourceDescriptorHeap Coherent
// lacks: OpName %nothing
cbuffer nothing {};
RWStructuredBuffer<uint> assigned;

[numthreads(1, 1, 1)]
void main() {
  RWStructuredBuffer<uint> alias = assigned;
  globallycoherent RWByteAddressBuffer bytes = ResourceDescriptorHeap[0];
  alias[-1] = bytes.Load(0);
}
