float gain;
StructuredBuffer<float> values;
static uint counter;
float4 main(float4 v : V) : SV_Target {
  const float fixed = 1;
  gain = 2;
  fixed = 2;
  values[0] = 1;
  v.xx = 1;
  v.x + 1 = 2;
  InterlockedAdd(counter, 1);
  return v[4];
}
// ---- expected ----
// places.hlsl:6:3: error: cannot assign to 'gain', which is a uniform; declare it 'static' to make it a variable
//     6 |   gain = 2;
//       |   ^~~~
// places.hlsl:1:7: note: it is declared here
//     1 | float gain;
//       |       ^~~~
// places.hlsl:7:3: error: cannot assign to 'fixed', which is const
//     7 |   fixed = 2;
//       |   ^~~~~
// places.hlsl:5:15: note: it is declared here
//     5 |   const float fixed = 1;
//       |               ^~~~~
// places.hlsl:8:3: error: cannot assign to a part of a read-only 'StructuredBuffer<float>'
//     8 |   values[0] = 1;
//       |   ^~~~~~~~~
// places.hlsl:9:3: error: cannot assign to a swizzle that names a component twice
//     9 |   v.xx = 1;
//       |   ^~~~
// places.hlsl:10:11: error: cannot assign to a value that is not stored anywhere
//    10 |   v.x + 1 = 2;
//       |           ^
// places.hlsl:11:18: error: 'InterlockedAdd' works only on whole scalars in groupshared memory or a writable resource
//    11 |   InterlockedAdd(counter, 1);
//       |                  ^~~~~~~
// places.hlsl:12:12: error: index 4 is outside 'float4'
//    12 |   return v[4];
//       |            ^
