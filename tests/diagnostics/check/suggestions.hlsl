struct Surface { float3 normal; };
Texture2D albedo;
[numthread(1, 1, 1)]
float4 main(Surface surface : S) : SV_Target {
  flaot3 direction = surface.nromal;
  float shade = satruate(albdeo.Load(0).x);
  return albedo.Laod(0) + surface.normal.xyzw + surface.nromal.x;
}
