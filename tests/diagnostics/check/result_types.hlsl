// The types that mixed operands give.
// flags: -T ps_6_0 -Wno-conversion
float4 main(int i : I, min16uint small : S, half h : H, float2x3 wide : W, float3x2 tall : T) : SV_Target {
  static_assert(std::is_same<__decltype(i + small), uint>::value, "min16uint keeps its sign");
  static_assert(std::is_same<__decltype(h + i), float>::value, "a 32-bit half and an int make a float");
  static_assert(std::is_same<__decltype(h + 1), half>::value, "a literal takes the half's type");
  static_assert(std::is_same<__decltype(max(wide, tall)), float2x2>::value, "an intrinsic takes the common corner");
  return 0;
}
// ---- expected ----
// compiles
