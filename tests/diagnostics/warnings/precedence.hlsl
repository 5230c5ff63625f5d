#define EITHER(a) a
float4 main(nointerpolation uint flags : FLAGS, nointerpolation int layer : LAYER) : SV_Target {
  bool a = flags, b = layer, c = false;
  if (flags & 4 == 4) discard;
  if (4 == flags & 4) discard;
  layer = layer + a ? 1 : 2;
  flags = flags << 16 + layer;
  c = a && b || c;
  flags = flags & 0xFF | layer;
  if (!layer == 3) discard;
  if (layer = 2) discard;
  while (flags |= 1) break;
  if ((layer == 2)) discard;
  float3 grey = (0.3, 0.59, 0.11);

  // These say what they mean.
  if ((flags & 4) == 4 && (layer = 2) && !layer == b) discard;
  c = flags == 1 & layer == 1;
  c = EITHER(a && b || c);
  c = a && true || c;
  return (grey.xyzz);
}
// ---- expected ----
// precedence.hlsl:4:13: warning: '==' is evaluated before '&'; add parentheses [-Wparentheses]
//     4 |   if (flags & 4 == 4) discard;
//       |             ^
//   fix |   if ((flags & 4) == 4) discard;
// precedence.hlsl:5:18: warning: '==' is evaluated before '&'; add parentheses [-Wparentheses]
//     5 |   if (4 == flags & 4) discard;
//       |                  ^
//   fix |   if (4 == (flags & 4)) discard;
// precedence.hlsl:6:21: warning: '+' is evaluated before '?:'; add parentheses [-Wparentheses]
//     6 |   layer = layer + a ? 1 : 2;
//       |                     ^
//   fix |   layer = layer + (a ? 1 : 2);
// precedence.hlsl:7:23: warning: '+' is evaluated before '<<'; add parentheses [-Wshift-op-parentheses]
//     7 |   flags = flags << 16 + layer;
//       |                       ^
//   fix |   flags = flags << (16 + layer);
// precedence.hlsl:8:9: warning: '&&' is evaluated before '||'; add parentheses to show it [-Wlogical-op-parentheses]
//     8 |   c = a && b || c;
//       |         ^~
//   fix |   c = (a && b) || c;
// precedence.hlsl:9:17: warning: '&' is evaluated before '|'; add parentheses to show it [-Wbitwise-op-parentheses]
//     9 |   flags = flags & 0xFF | layer;
//       |                 ^
//   fix |   flags = (flags & 0xFF) | layer;
// precedence.hlsl:10:7: warning: '!' applies only to the left side of this '==' [-Wlogical-not-parentheses]
//    10 |   if (!layer == 3) discard;
//       |       ^
//   fix |   if (!(layer == 3)) discard;
// precedence.hlsl:11:13: warning: this condition is an assignment; compare with '==', or add parentheses if it is meant [-Wparentheses]
//    11 |   if (layer = 2) discard;
//       |             ^
//   fix |   if (layer == 2) discard;
// precedence.hlsl:12:16: warning: this condition is an assignment; compare with '!=', or add parentheses if it is meant [-Wparentheses]
//    12 |   while (flags |= 1) break;
//       |                ^~
//   fix |   while (flags != 1) break;
// precedence.hlsl:13:14: warning: a condition in doubled parentheses suggests an assignment, but this one compares [-Wparentheses-equality]
//    13 |   if ((layer == 2)) discard;
//       |              ^~
//   fix |   if (layer == 2) discard;
// precedence.hlsl:14:17: warning: a comma keeps only its last operand; is a constructor's name missing? [-Wcomma-in-init]
//    14 |   float3 grey = (0.3, 0.59, 0.11);
//       |                 ^~~~~~~~~~~~~~~~~
// compiles
