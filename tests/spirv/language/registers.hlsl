// As in DXC: the first register counts whatever its stage, its offset does not, and a cbuffer is numbered after the
// resources inside it.
// flags: -T ps_6_0
// has: OpDecorate %staged Binding 3
// has: OpDecorate %offset Binding 5
// has: OpDecorate %inside Binding 0
// has: OpDecorate %Block Binding 1
// has: OpMemberDecorate %type_Block 0 Offset 0
Texture2D staged : register(vs, t3) : register(ps, t4);
Texture2D offset : register(t5[2]);
cbuffer Block {
  float4 tint : register(c2);
  Texture2D inside;
};
float4 main() : SV_Target { return staged.Load(0) + offset.Load(0) + inside.Load(0) + tint; }
