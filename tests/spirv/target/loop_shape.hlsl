// A counted loop needs a header that holds its test, one body block that is also its continue target, and a merge.
// flags: -T ps_6_0
// has 4: OpLabel
// has 2: OpPhi
// lacks: OpSelectionMerge
float4 main(float4 step : STEP, int count : COUNT) : SV_Target {
  float4 sum = 1;
  for (int i = 0; i < count; ++i) sum *= step;
  return sum;
}
