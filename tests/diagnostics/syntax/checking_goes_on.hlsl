// Each marked line has one mistake, and nothing else is reported.
struct Light {
  float3 direction;
  float power  // the `;` is taken as read
};
struct Cone { float angle width; float reach; };  // loses the struct
Tint { float3 value; };                           // loses 'Tint'
float fade(float a float b) { return a * b; }     // loses 'fade'
static const float2 kScale = {1 2};               // loses 'kScale'

float first(Light light, Tint tint) {
  Cone cone = {1, 2, 3};
  float3 near = light.direction * (2 + ;  // loses 'near' in this function
  for (int i = 0; i < 2 2; ++i) { near += i; }  // skipped whole
  if (near.x >) near = 0; else near = 1;        // skipped with its `else`
  do near = near near; while (false);           // skipped with its `while`
  light.powr = fade(near.x, cone.width) * kScale.x + tint.value.x;  // a misspelt member
  return 1 +;  // still a return
}

float4 main() : SV_Target {
  return near;  // not this function's
}
// ---- expected ----
// checking_goes_on.hlsl:4:9: error: expected ';' after 'power'
//     4 |   float power  // the `;` is taken as read
//       |         ^~~~~
//   fix |   float power;  // the `;` is taken as read
// checking_goes_on.hlsl:6:27: error: expected ',' or ';', found 'width'
//     6 | struct Cone { float angle width; float reach; };  // loses the struct
//       |                           ^~~~~
// checking_goes_on.hlsl:7:1: error: expected a declaration, found 'Tint'
//     7 | Tint { float3 value; };                           // loses 'Tint'
//       | ^~~~
// checking_goes_on.hlsl:8:20: error: expected ')', found 'float'
//     8 | float fade(float a float b) { return a * b; }     // loses 'fade'
//       |                    ^~~~~
// checking_goes_on.hlsl:9:33: error: expected '}' or ',', found '2'
//     9 | static const float2 kScale = {1 2};               // loses 'kScale'
//       |                                 ^
// checking_goes_on.hlsl:13:40: error: expected an expression, found ';'
//    13 |   float3 near = light.direction * (2 + ;  // loses 'near' in this function
//       |                                        ^
// checking_goes_on.hlsl:14:25: error: expected ';', found '2'
//    14 |   for (int i = 0; i < 2 2; ++i) { near += i; }  // skipped whole
//       |                         ^
// checking_goes_on.hlsl:15:15: error: expected an expression, found ')'
//    15 |   if (near.x >) near = 0; else near = 1;        // skipped with its `else`
//       |               ^
// checking_goes_on.hlsl:16:18: error: expected ',' or ';', found 'near'
//    16 |   do near = near near; while (false);           // skipped with its `while`
//       |                  ^~~~
// checking_goes_on.hlsl:17:9: error: 'Light' has no member named 'powr'; did you mean 'power'?
//    17 |   light.powr = fade(near.x, cone.width) * kScale.x + tint.value.x;  // a misspelt member
//       |         ^~~~
//   fix |   light.power = fade(near.x, cone.width) * kScale.x + tint.value.x;  // a misspelt member
// checking_goes_on.hlsl:18:13: error: expected an expression, found ';'
//    18 |   return 1 +;  // still a return
//       |             ^
// checking_goes_on.hlsl:22:10: error: unknown name 'near'
//    22 |   return near;  // not this function's
//       |          ^~~~
