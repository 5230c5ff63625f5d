// flags: -T ps_6_6
template <typename T> void take(T value) {}

void main() {
  take(ResourceDescriptorHeap[0]);
  take(SamplerDescriptorHeap);
  __decltype(ResourceDescriptorHeap[0]) element;
  take((Texture2D)ResourceDescriptorHeap[0]);
}
// ---- expected ----
// heap_types.hlsl:5:3: error: function 'take' cannot take the arguments (descriptor)
//     5 |   take(ResourceDescriptorHeap[0]);
//       |   ^~~~
// heap_types.hlsl:2:28: note: this one does not fit: argument 1 comes from a descriptor heap, and has no type to deduce from; cast it
//     2 | template <typename T> void take(T value) {}
//       |                            ^~~~
// heap_types.hlsl:6:3: error: function 'take' cannot take the arguments (descriptor heap)
//     6 |   take(SamplerDescriptorHeap);
//       |   ^~~~
// heap_types.hlsl:2:28: note: this one does not fit: argument 1 comes from a descriptor heap, and has no type to deduce from; cast it
//     2 | template <typename T> void take(T value) {}
//       |                            ^~~~
// heap_types.hlsl:7:14: error: a descriptor heap and its elements have no type to declare with
//     7 |   __decltype(ResourceDescriptorHeap[0]) element;
//       |              ^~~~~~~~~~~~~~~~~~~~~~~~~
