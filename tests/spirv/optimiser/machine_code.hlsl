// Choices that show in a driver's machine code.
// flags: -T ps_6_0 -E small_arm
// has: OpSelect
// lacks: OpBranchConditional
// flags: -T ps_6_0 -E wide_arm
// has: OpBranchConditional
// lacks: OpSelect
// flags: -T ps_6_0 -E clamped
// has 2: NClamp * %float_0 %float_1
// has 1: NMax
float small_arm(float2 v : V) : SV_Target {
  if (v.x > 0) v.y = v.y * v.x + 1;
  return v.y;
}

float4 wide_arm(float4 v : V) : SV_Target {
  if (v.x > 0) v = v * v + 1;
  return v;
}

float clamped(float2 v : V) : SV_Target { return clamp(v.x, saturate(v.y), 1); }
