// flags: -T ps_6_0
// has: OpMemberDecorate %type_Frame 1 Offset 4
// has: OpMemberDecorate %type_Frame 2 Offset 16
// has: OpMemberDecorate %type_Frame 3 Offset 48
// has: OpMemberDecorate %type_Frame 4 Offset 64
// has: OpMemberDecorate %type_Frame 4 MatrixStride 16
// has: OpMemberDecorate %type_Frame 4 RowMajor
// has: OpMemberDecorate %type_Frame 5 Offset 112
// flags: -T ps_6_0 -fvk-use-gl-layout
// has: OpMemberDecorate %type_Frame 1 Offset 16
// has: OpMemberDecorate %type_Frame 5 Offset 128
// flags: -T ps_6_0 -fvk-use-dx-layout
// has: OpMemberDecorate %type_Frame 3 Offset 36
// has: OpMemberDecorate %type_Frame 4 Offset 48
// has: OpMemberDecorate %type_Frame 5 Offset 88
// flags: -T ps_6_0 -fvk-use-scalar-layout -Zpr
// has: OpMemberDecorate %type_Frame 3 Offset 24
// has: OpMemberDecorate %type_Frame 4 MatrixStride 12
// has: OpMemberDecorate %type_Frame 4 ColMajor
// has: OpMemberDecorate %type_Frame 5 Offset 52
cbuffer Frame {
  float time;
  float3 eye;
  float weights[2];
  bool fog;
  float2x3 warp;
  float last;
};

float4 main() : SV_Target { return last; }
