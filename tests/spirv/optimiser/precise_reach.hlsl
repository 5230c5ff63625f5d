// `precise` reaches the product inside the call, but not the arithmetic that only uses its result.
// flags: -T ps_6_0 -O0
// has 2: NoContraction
// flags: -T ps_6_0 -O3
// has 2: NoContraction
// flags: -T ps_6_0 -Gis
// has 3: NoContraction
float Square(float x) { return x * x; }

float main(float x : X) : SV_Target {
  precise float y = Square(x) + 1.0;
  return y * 3.0;
}
