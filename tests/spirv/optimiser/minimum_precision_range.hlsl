// Nothing that needs 32 bits is marked RelaxedPrecision, and no rewrite gives a 16-bit operation a wider operand.
// flags: -T ps_6_0 -E factors
// has: OpConstant %float 256
// has: OpConstant %float 512
// flags: -T ps_6_0 -E shifts
// has 2: OpShiftRightLogical
// flags: -T ps_6_0 -E address
// has 1: OpDecorate * RelaxedPrecision
// flags: -T ps_6_0 -E neighbour
// has 1: OpDecorate * RelaxedPrecision
ByteAddressBuffer bytes;

float factors(min16float tiny : A) : SV_Target { return tiny * min16float(256) * min16float(512); }
uint shifts(uint wide : A) : SV_Target { return min16uint(wide >> 16) >> 2; }
float address(uint offset : A) : SV_Target { return bytes.Load<min16float>(offset); }
float neighbour(float x : A) : SV_Target {
  const min16float small = min16float(x) * min16float(x);
  float large;
  [branch] if (x > 1) large = 1e9; else large = small;
  return large;
}
