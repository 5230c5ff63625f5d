struct Light { float power; };
float shade(Light light) { return light.power; }
float shade(float3 colour, float power) { return power; }
float pick(int a, float b) { return 1; }
float pick(float a, int b) { return 2; }
void produce(out float value) { value = 1; }
Texture2D<uint> ids;
SamplerState nearest;
float4 main(int i : I) : SV_Target {
  produce(i + 1);
  ids.Sample(nearest, 0);
  return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
}
// ---- expected ----
// overloads.hlsl:10:11: error: cannot write a result to a value that is not stored anywhere
//    10 |   produce(i + 1);
//       |           ^~~~~
// overloads.hlsl:11:7: error: 'Sample' cannot take the arguments (SamplerState, literal int)
//    11 |   ids.Sample(nearest, 0);
//       |       ^~~~~~
// overloads.hlsl:11:7: note: only float textures can be sampled before shader model 6.7
//    11 |   ids.Sample(nearest, 0);
//       |       ^~~~~~
// overloads.hlsl:12:10: error: no overload of 'shade' takes the arguments (literal int)
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |          ^~~~~
// overloads.hlsl:2:7: note: this one does not fit: argument 1 cannot be converted from 'literal int' to 'Light'
//     2 | float shade(Light light) { return light.power; }
//       |       ^~~~~
// overloads.hlsl:3:7: note: this one does not fit: it takes 2 arguments
//     3 | float shade(float3 colour, float power) { return power; }
//       |       ^~~~~
// overloads.hlsl:12:21: error: the call of 'pick' with (int, int) is ambiguous
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |                     ^~~~
// overloads.hlsl:4:7: note: it could be this one
//     4 | float pick(int a, float b) { return 1; }
//       |       ^~~~
// overloads.hlsl:5:7: note: it could be this one
//     5 | float pick(float a, int b) { return 2; }
//       |       ^~~~
// overloads.hlsl:12:34: error: 'dot' cannot take the arguments (literal int)
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |                                  ^~~
// overloads.hlsl:12:34: note: it takes 2 arguments
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |                                  ^~~
// overloads.hlsl:12:43: error: 'lerp' cannot take the arguments (literal int, Texture2D<uint>, literal int)
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |                                           ^~~~
// overloads.hlsl:12:43: note: argument 2 is a 'Texture2D<uint>', not a number
//    12 |   return shade(1) + pick(i, i) + dot(1) + lerp(1, ids, 2);
//       |                                           ^~~~
