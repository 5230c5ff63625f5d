// flags: -T cs_6_6
// has: OpDecorate %counted Binding 0
// has: OpDecorate %queue Binding 1
// has: OpDecorate %counter_var_queue Binding 2
// has: OpDecorate %plain Binding 3
// has: OpDecorate %counter_var_counted Binding 4
// has: OpDecorate %ResourceDescriptorHeap Binding 5
// lacks: OpName %counter_var_plain
// flags: -T cs_6_6 -fvk-u-shift 20 all -fvk-auto-shift-bindings -fspv-reflect
// has: OpDecorate %queue Binding 21
// has: OpDecorate %counter_var_queue Binding 0
// has: OpDecorateId %queue CounterBuffer %counter_var_queue
// flags: -T cs_6_6 -fvk-bind-resource-heap 9 2
// has: OpDecorate %ResourceDescriptorHeap DescriptorSet 2
// has: OpDecorate %ResourceDescriptorHeap Binding 9
RWStructuredBuffer<uint> counted;
AppendStructuredBuffer<uint> queue;
RWStructuredBuffer<uint> plain;

[numthreads(1, 1, 1)]
void main() {
  ByteAddressBuffer bytes = ResourceDescriptorHeap[3];
  queue.Append(counted.IncrementCounter());
  plain[0] = bytes.Load(0);
}
