struct A { float x; };
struct B { float x; };
enum class Mode { On };
float4 main(float4 v : V, float2 small : S) : SV_Target {
  A a = {1, 2};
  B b = a;
  float3 grown = small;
  int mode = Mode::On;
  if (v) return v.x & 1;
  return (v > 0 && v < 1) ? 1 : 0;
}
