// flags: -T ps_6_0 -ferror-limit=0
struct Light {
  float range;
  float reach() { return range; }
  static float widest() { return this.range + range; }
};
struct Fog { float density; };
Texture2D albedo;
BlendState blending;

float main(float x : X, int2 pair : PAIR) : SV_Target {
  Light light = (Light)0;
  Fog fog = (Fog)0;
  float values[2] = {1, 2};
  struct Local { float get() { return x; } };
  x = light.rnage;
  x = light.reach;
  x = albedo.Load;
  x = albedo.width;
  x = fog.Light::range;
  x = light[0];
  x = values[pair];
  x = Light::range;
  x = Light::reach();
  x = blending;
  return x(1);
}
// ---- expected ----
// member_access.hlsl:5:34: error: 'this' exists only in a method that is not static
//     5 |   static float widest() { return this.range + range; }
//       |                                  ^~~~
// member_access.hlsl:5:47: error: 'range' is a field, and needs an object
//     5 |   static float widest() { return this.range + range; }
//       |                                               ^~~~~
// member_access.hlsl:15:39: error: 'x' belongs to the function around this one
//    15 |   struct Local { float get() { return x; } };
//       |                                       ^
// member_access.hlsl:16:13: error: 'Light' has no member named 'rnage'; did you mean 'range'?
//    16 |   x = light.rnage;
//       |             ^~~~~
//   fix |   x = light.range;
// member_access.hlsl:17:13: error: 'reach' is a method; call it
//    17 |   x = light.reach;
//       |             ^~~~~
// member_access.hlsl:18:14: error: 'Load' is a method; call it
//    18 |   x = albedo.Load;
//       |              ^~~~
// member_access.hlsl:19:14: error: 'Texture2D<float4>' has no member named 'width'
//    19 |   x = albedo.width;
//       |              ^~~~~
// member_access.hlsl:20:7: error: 'range' is not a member of 'Fog'
//    20 |   x = fog.Light::range;
//       |       ^~~~~~~~~~~~~~~~
// member_access.hlsl:21:7: error: 'Light' cannot be indexed
//    21 |   x = light[0];
//       |       ^~~~~~~~
// member_access.hlsl:22:14: error: an index must be one number, not 'int2'
//    22 |   x = values[pair];
//       |              ^~~~
// member_access.hlsl:23:7: error: 'range' is a field, and needs an object
//    23 |   x = Light::range;
//       |       ^~~~~~~~~~~~
// member_access.hlsl:24:7: error: 'reach' is a method of 'Light', and needs an object
//    24 |   x = Light::reach();
//       |       ^~~~~~~~~~~~~~
// member_access.hlsl:25:7: error: 'blending' is of type 'BlendState', which shaders cannot use
//    25 |   x = blending;
//       |       ^~~~~~~~
// member_access.hlsl:26:10: error: a 'float' cannot be called
//    26 |   return x(1);
//       |          ^
