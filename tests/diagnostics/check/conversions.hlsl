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
// ---- expected ----
// conversions.hlsl:5:9: error: 'A' needs 1 component, but 2 are given
//     5 |   A a = {1, 2};
//       |         ^~~~~~
// conversions.hlsl:6:9: error: cannot convert 'A' to 'B' without a cast
//     6 |   B b = a;
//       |         ^
// conversions.hlsl:7:18: error: cannot convert 'float2' to 'float3'
//     7 |   float3 grown = small;
//       |                  ^~~~~
// conversions.hlsl:8:14: error: cannot convert 'Mode' to 'int' without a cast
//     8 |   int mode = Mode::On;
//       |              ^~~~~~~~
// conversions.hlsl:9:7: error: a condition must be a scalar, not 'float4'; use any() or all()
//     9 |   if (v) return v.x & 1;
//       |       ^
// conversions.hlsl:9:21: error: '&' cannot be applied to 'float' and 'literal int'
//     9 |   if (v) return v.x & 1;
//       |                     ^
// conversions.hlsl:10:17: error: since HLSL 2021 '&&' takes only scalars; use and() for 'bool4'
//    10 |   return (v > 0 && v < 1) ? 1 : 0;
//       |                 ^~
//   fix |   return (and(v > 0, v < 1)) ? 1 : 0;
