// Forms that compute the same, of which a driver makes less machine code.
// flags: -T ps_6_0 -E negated_difference
// has 1: OpFSub
// has: OpFNegate
// flags: -T ps_6_0 -E reciprocals
// has 1: OpFDiv
// has: OpFDiv %float %float_2
// lacks: OpFMul
// flags: -T ps_6_0 -E precise_reciprocals
// has 2: OpFDiv
// flags: -T ps_6_0 -E chosen_index
// has: OpSelect %uint * %uint_7 %uint_5
// lacks: OpPhi
// lacks: OpIAdd
// flags: -T ps_6_0 -E converted_choices
// lacks: OpConvertFToU
// flags: -T ps_6_0 -E discard_unless
// has: OpLogicalNot
// flags: -T ps_6_0 -E discard_unless -fspv-target-env=vulkan1.3
// has: OpLogicalNot
RWBuffer<float> marks;

float2 negated_difference(float2 v : V) : SV_Target {
  const float difference = v.x - v.y;
  return float2(difference, -difference);
}

float2 reciprocals(float2 v : V) : SV_Target { return float2(1 / (1 / v.x), 6 / (v.y * 3)); }

float precise_reciprocals(float x : X) : SV_Target {
  precise float same = 1 / (1 / x);
  return same;
}

uint chosen_index(float x : X) : SV_Target {
  uint count = 4;
  if (x > 0) {
    marks[0] = x;
    count += 2;
  }
  return count + 1;
}

uint2 converted_choices(float2 v : V) : SV_Target { return float2(v.x > 0 ? 0 : 1, v.y > 0 ? 2 : 3); }

float discard_unless(float2 v : V) : SV_Target {
  if (!(v.x > 0 && v.y > 0)) discard;
  return v.x;
}
