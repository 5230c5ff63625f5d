struct Light { float power; };
float shade(Light light) { return light.power; }
float shade(float3 colour, float power) { return power; }
float pick(int a, float b) { return 1; }
float pick(float a, int b) { return 2; }
void produce(out float value) { value = 1; }
Texture2D<uint> ids;
SamplerState nearest;
float4 main(int i : I) : SV_Target {
  produce(i + 1);
  ids.Sample(nearest, 0);
  return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
}
