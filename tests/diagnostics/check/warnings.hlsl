// flags: -T ps_6_0
// flags: -T ps_6_0 -Wno-return-type -Wno-conversion -Wno-uninitialized
float half_done(float x) {
  if (x > 0) return x;
}
float endless(float x) {
  while (true) {
    if (x++ > 4) return x;
  }
}
float4 main(float4 v : V, int2 bits : B) : SV_Target {
  float3 cut = v;
  float narrow = asdouble(bits.x, bits.y);
  float unset;
  return half_done(unset) + endless(narrow) + cut.x;
}
