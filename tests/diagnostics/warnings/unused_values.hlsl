#define UNUSED(x) x
RWStructuredBuffer<uint> counts;
float noisy(float x) { return counts[0] = x; }
float4 main(float4 colour : COLOR, float3 normal : NORMAL) : SV_Target {
  colour * 2;
  normalize(normal);
  colour.a == 1;

  // These may do something, or say that they need not.
  noisy(1);
  counts.IncrementCounter();
  (void)normal;
  UNUSED(normal);
  return colour;
}
// ---- expected ----
// unused_values.hlsl:5:3: warning: this computes a value and drops it [-Wunused-value]
//     5 |   colour * 2;
//       |   ^~~~~~~~~~
// unused_values.hlsl:6:3: warning: 'normalize' only returns its result, which is dropped here [-Wunused-value]
//     6 |   normalize(normal);
//       |   ^~~~~~~~~~~~~~~~~
// unused_values.hlsl:7:12: warning: the result of this comparison is dropped [-Wunused-comparison]
//     7 |   colour.a == 1;
//       |            ^~
//   fix |   colour.a = 1;
// compiles
