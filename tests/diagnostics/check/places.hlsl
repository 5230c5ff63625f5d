float gain;
StructuredBuffer<float> values;
static uint counter;
float4 main(float4 v : V) : SV_Target {
  const float fixed = 1;
  gain = 2;
  fixed = 2;
  values[0] = 1;
  v.xx = 1;
  v.x + 1 = 2;
  InterlockedAdd(counter, 1);
  return v[4];
}
