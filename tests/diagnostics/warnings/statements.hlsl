// flags: -T ps_6_0 -HV 2018
#define NOTHING(x)
enum Blend { Opaque, Additive, Multiply };
float4 main(float4 colour : COLOR, nointerpolation uint top : TOP) : SV_Target {
  if (colour.a < 0.5);
    discard;
  while (colour.r > 1);
    colour.r /= 2;
  if (top > 1) if (top > 2) colour = 1; else colour = 0;
  switch (top > 1) { default: break; }
  switch ((Blend)top) { case Opaque: break; }
  int i = 0;
  for (int i = 0; i < 4; ++i) colour *= 2;
  for (uint j = top; j >= 0; --j) colour += j;
  [unroll] if (top) colour = 0;
  [unrol] while (top) --top;
  [unroll] float unrolled = 1;

  // These are meant.
  if (top) NOTHING(top);
  while (--top > 1);
  for (uint k = top; k-- > 0;) colour += k;
  switch ((Blend)top) { case Opaque: default: break; }
  switch ((Blend)top) { case Opaque: case Additive: case Multiply: break; }
  return colour;
}
// ---- expected ----
// statements.hlsl:5:22: warning: this ';' is the whole body of the 'if' [-Wempty-body]
//     5 |   if (colour.a < 0.5);
//       |                      ^
//   fix |   if (colour.a < 0.5)
// statements.hlsl:7:23: warning: this ';' is the whole body of the 'while' [-Wempty-body]
//     7 |   while (colour.r > 1);
//       |                       ^
//   fix |   while (colour.r > 1)
// statements.hlsl:9:16: warning: this 'if' takes the 'else' that follows; add braces to show it [-Wdangling-else]
//     9 |   if (top > 1) if (top > 2) colour = 1; else colour = 0;
//       |                ^~
// statements.hlsl:10:3: warning: this switch chooses by a bool [-Wswitch-bool]
//    10 |   switch (top > 1) { default: break; }
//       |   ^~~~~~
// statements.hlsl:11:11: warning: this switch has no default, and no case for 'Additive', 'Multiply' [-Wswitch]
//    11 |   switch ((Blend)top) { case Opaque: break; }
//       |           ^~~~~~~~~~
// statements.hlsl:13:12: warning: this 'i' replaces the earlier one after the loop too, before HLSL 2021 [-Wfor-redefinition]
//    13 |   for (int i = 0; i < 4; ++i) colour *= 2;
//       |            ^
// statements.hlsl:14:22: warning: an unsigned value is never below 0, so this condition never ends the loop [-Wtautological-compare]
//    14 |   for (uint j = top; j >= 0; --j) colour += j;
//       |                      ^~~~~~
// statements.hlsl:15:4: warning: [unroll] does not apply to this statement and is ignored [-Wattribute-statement]
//    15 |   [unroll] if (top) colour = 0;
//       |    ^~~~~~
// statements.hlsl:16:4: warning: [unrol] means nothing here and is ignored; did you mean 'unroll'? [-Wunknown-attributes]
//    16 |   [unrol] while (top) --top;
//       |    ^~~~~
//   fix |   [unroll] while (top) --top;
// statements.hlsl:17:4: warning: [unroll] applies only to statements, and is ignored [-Wattribute-statement]
//    17 |   [unroll] float unrolled = 1;
//       |    ^~~~~~
// compiles
