// flags: -T ps_6_0 -WX
// flags: -T ps_6_0 -fvk-t-shift 2 0 -fvk-u-shift 9 0
// flags: -T ps_6_0 -fvk-t-shift 8 0 -fvk-s-shift 8 0 -fvk-u-shift 16 0 -O0
// flags: -T ps_6_0 -Wno-binding-conflict
cbuffer Material : register(b0) { float4 tint; };
cbuffer Frame : register(b3) { float exposure; };
cbuffer Unused : register(b4) { float4 nothing; };
Texture2D albedo : register(t0);
StructuredBuffer<float4> palette : register(t1);
RWStructuredBuffer<float4> totals : register(u1);
Texture2D detail : register(t4);
SamplerState bilinear : register(s4);
[[vk::binding(0, 1)]] Texture2D textures[];
[[vk::binding(0, 1)]] ByteAddressBuffer buffers[];

float4 main(float2 uv : TEXCOORD0) : SV_Target {
  totals[0] = palette[0] * exposure + textures[0][uv] + buffers[1].Load(0);
  return albedo[uv] * tint * detail.Sample(bilinear, uv);
}
// ---- expected ----
// with -T ps_6_0 -WX
// bindings.hlsl:8:11: warning: 'albedo' and 'Material' are both at binding 0 of set 0, which cannot hold both a sampled_image and a uniform_buffer [-Wbinding-conflict]
//     8 | Texture2D albedo : register(t0);
//       |           ^~~~~~
// bindings.hlsl:5:9: note: 'Material' is declared here; keep them apart with a -fvk-t-shift or [[vk::binding]]
//     5 | cbuffer Material : register(b0) { float4 tint; };
//       |         ^~~~~~~~
// bindings.hlsl:10:28: warning: 'totals' and 'palette' have different registers, but both are at binding 1 of set 0 [-Wbinding-conflict]
//    10 | RWStructuredBuffer<float4> totals : register(u1);
//       |                            ^~~~~~
// bindings.hlsl:9:26: note: 'palette' is declared here; keep them apart with a -fvk-u-shift or [[vk::binding]]
//     9 | StructuredBuffer<float4> palette : register(t1);
//       |                          ^~~~~~~
// compiles
// with -T ps_6_0 -fvk-t-shift 2 0 -fvk-u-shift 9 0
// bindings.hlsl:9:26: warning: 'palette' and 'Frame' are both at binding 3 of set 0, which cannot hold both a storage_buffer and a uniform_buffer [-Wbinding-conflict]
//     9 | StructuredBuffer<float4> palette : register(t1);
//       |                          ^~~~~~~
// bindings.hlsl:6:9: note: 'Frame' is declared here; keep them apart with a -fvk-t-shift or [[vk::binding]]
//     6 | cbuffer Frame : register(b3) { float exposure; };
//       |         ^~~~~
// compiles
// with -T ps_6_0 -fvk-t-shift 8 0 -fvk-s-shift 8 0 -fvk-u-shift 16 0 -O0
// compiles
// with -T ps_6_0 -Wno-binding-conflict
// compiles
