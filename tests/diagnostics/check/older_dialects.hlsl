// flags: -T ps_6_0 -HV 2016
struct Packed {
  uint low : 4;
  Packed operator+(Packed other) { return other; }
};
enum Side { kLeft, kRight };

void main() { Texture2D picture = ResourceDescriptorHeap[0]; }
// ---- expected ----
// older_dialects.hlsl:3:8: error: bit-fields need HLSL 2021; compile with -HV 2021
//     3 |   uint low : 4;
//       |        ^~~
// older_dialects.hlsl:4:10: error: operator overloading needs HLSL 2021; compile with -HV 2021
//     4 |   Packed operator+(Packed other) { return other; }
//       |          ^~~~~~~~
// older_dialects.hlsl:6:6: error: enums need HLSL 2017 or later
//     6 | enum Side { kLeft, kRight };
//       |      ^~~~
// older_dialects.hlsl:8:35: error: 'ResourceDescriptorHeap' needs shader model 6.6
//     8 | void main() { Texture2D picture = ResourceDescriptorHeap[0]; }
//       |                                   ^~~~~~~~~~~~~~~~~~~~~~
