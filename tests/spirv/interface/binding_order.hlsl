// Attributes, then registers, then first fit; a resource takes its number whether or not it is used.
// flags: -T ps_6_0
// has: OpDecorate %pinned Binding 1
// has: OpDecorate %albedo Binding 2
// has: OpDecorate %_Globals Binding 3
// has: OpDecorate %smooth Binding 4
// has: OpDecorate %elsewhere DescriptorSet 3
// has: OpDecorate %elsewhere Binding 0
// lacks: OpName %unused
// flags: -T ps_6_0 -fspv-preserve-bindings
// has: OpDecorate %unused Binding 0
// flags: -T ps_6_0 -fvk-t-shift 10 0 -fvk-s-shift 20 all -fvk-auto-shift-bindings -fvk-bind-globals 7 5
// has: OpDecorate %pinned Binding 1
// has: OpDecorate %albedo Binding 12
// has: OpDecorate %smooth Binding 20
// has: OpDecorate %_Globals DescriptorSet 5
// has: OpDecorate %_Globals Binding 7
// flags: -T ps_6_0 -auto-binding-space 6
// has: OpDecorate %albedo DescriptorSet 6
// has: OpDecorate %elsewhere DescriptorSet 3
Texture2D unused;
float4 tint;
SamplerState smooth;
Texture2D albedo : register(t2);
[[vk::binding(1)]] Texture2D pinned : register(t9);
Texture2D elsewhere : register(space3);

float4 main(float2 uv : UV) : SV_Target {
  return tint * albedo.Sample(smooth, uv) + pinned.Sample(smooth, uv) + elsewhere.Sample(smooth, uv);
}
