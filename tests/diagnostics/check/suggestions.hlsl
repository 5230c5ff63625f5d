struct Surface { float3 normal; };
Texture2D albedo;
[numthread(1, 1, 1)]
float4 main(Surface surface : S) : SV_Target {
  flaot3 direction = surface.nromal;
  float shade = satruate(albdeo.Load(0).x);
  return albedo.Laod(0) + surface.normal.xyzw + surface.nromal.x;
}
// ---- expected ----
// suggestions.hlsl:3:2: warning: [numthread] means nothing here and is ignored; did you mean 'numthreads'? [-Wunknown-attributes]
//     3 | [numthread(1, 1, 1)]
//       |  ^~~~~~~~~
//   fix | [numthreads(1, 1, 1)]
// suggestions.hlsl:5:3: error: unknown type 'flaot3'; did you mean 'float3'?
//     5 |   flaot3 direction = surface.nromal;
//       |   ^~~~~~
//   fix |   float3 direction = surface.nromal;
// suggestions.hlsl:5:30: error: 'Surface' has no member named 'nromal'; did you mean 'normal'?
//     5 |   flaot3 direction = surface.nromal;
//       |                              ^~~~~~
//   fix |   flaot3 direction = surface.normal;
// suggestions.hlsl:6:26: error: unknown name 'albdeo'; did you mean 'albedo'?
//     6 |   float shade = satruate(albdeo.Load(0).x);
//       |                          ^~~~~~
//   fix |   float shade = satruate(albedo.Load(0).x);
// suggestions.hlsl:7:17: error: 'Texture2D<float4>' has no method named 'Laod'; did you mean 'Load'?
//     7 |   return albedo.Laod(0) + surface.normal.xyzw + surface.nromal.x;
//       |                 ^~~~
//   fix |   return albedo.Load(0) + surface.normal.xyzw + surface.nromal.x;
// suggestions.hlsl:7:42: error: 'float3' has no components 'xyzw'
//     7 |   return albedo.Laod(0) + surface.normal.xyzw + surface.nromal.x;
//       |                                          ^~~~
// suggestions.hlsl:7:57: error: 'Surface' has no member named 'nromal'; did you mean 'normal'?
//     7 |   return albedo.Laod(0) + surface.normal.xyzw + surface.nromal.x;
//       |                                                         ^~~~~~
//   fix |   return albedo.Laod(0) + surface.normal.xyzw + surface.normal.x;
