// flags: -T ps_6_6
RWByteAddressBuffer raw;
Texture2D two[2], any_number[];
struct Search { RayQuery<0> query; };

void main(uint i : I) {
  raw.Store(0, raw);
  raw.Store(0, "text");
  raw.Load<Search>(0);
  vk::RawBufferStore(0, ResourceDescriptorHeap[0]);
  (i ? two : any_number)[0];
}
// ---- expected ----
// values_without_bytes.hlsl:7:7: error: 'Store' cannot take the arguments (literal int, RWByteAddressBuffer)
//     7 |   raw.Store(0, raw);
//       |       ^~~~~
// values_without_bytes.hlsl:7:7: note: a buffer cannot hold a 'RWByteAddressBuffer'
//     7 |   raw.Store(0, raw);
//       |       ^~~~~
// values_without_bytes.hlsl:8:7: error: 'Store' cannot take the arguments (literal int, string)
//     8 |   raw.Store(0, "text");
//       |       ^~~~~
// values_without_bytes.hlsl:8:7: note: a buffer cannot hold a 'string'
//     8 |   raw.Store(0, "text");
//       |       ^~~~~
// values_without_bytes.hlsl:9:7: error: 'Load' cannot take the arguments (literal int)
//     9 |   raw.Load<Search>(0);
//       |       ^~~~
// values_without_bytes.hlsl:9:7: note: a buffer cannot hold a 'Search'
//     9 |   raw.Load<Search>(0);
//       |       ^~~~
// values_without_bytes.hlsl:10:7: error: 'RawBufferStore' cannot take the arguments (literal int, descriptor)
//    10 |   vk::RawBufferStore(0, ResourceDescriptorHeap[0]);
//       |       ^~~~~~~~~~~~~~
// values_without_bytes.hlsl:10:7: note: a buffer cannot hold a 'descriptor'
//    10 |   vk::RawBufferStore(0, ResourceDescriptorHeap[0]);
//       |       ^~~~~~~~~~~~~~
// values_without_bytes.hlsl:11:4: error: 'Texture2D<float4>[2]' and 'Texture2D<float4>[]' have no type in common to choose in
//    11 |   (i ? two : any_number)[0];
//       |    ^~~~~~~~~~~~~~~~~~~~
