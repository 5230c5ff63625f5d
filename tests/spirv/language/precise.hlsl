// flags: -T vs_6_0
// has 2: OpDecorate * NoContraction
struct Output {
  precise float4 position : SV_Position;
  float4 colour : COLOR;
};
float4 move(float4 p, float4 by) { return p * by + by; }
Output main(float4 p : P, float4 by : B) {
  Output result = {move(p, by), p * p - by};
  return result;
}
