float4 main() : SV_Target {
  float a = 1
  float b = (a + 2;
  float c = a * ;
  if (a > b) { int list[2] = {1 2}; }
  return a->b;
}
