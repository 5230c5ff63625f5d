// flags: -T ps_6_0
// flags: -T ps_6_0 -fvk-use-gl-layout
struct Inner { float weight; float2 place; };
struct Outer { uint id; Inner inner; };
StructuredBuffer<Outer> items;
float main() : SV_Target { return items[0].inner.weight; }
// ---- expected ----
// with -T ps_6_0
// straddle.hlsl:3:37: error: 'place' crosses a 16-byte boundary where its struct lies in a buffer; pad the struct, or add -fvk-use-scalar-layout or -fvk-use-gl-layout
//     3 | struct Inner { float weight; float2 place; };
//       |                                     ^~~~~
// with -T ps_6_0 -fvk-use-gl-layout
// compiles
