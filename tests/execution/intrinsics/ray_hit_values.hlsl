// The ray misses instance 0. Instance 1 doubles the object, turns it a quarter about z and moves it by (10, 20, 30).
// In the object, the ray starts at (0.25, 0.5, 0) and meets triangle 1, at z = 5.
// data scene: 5 0 5  6 0 5  5 1 6  0 0 5  1 0 5  0 1 5
// instance scene: triangles 70 0 0  1 0 0 -100  0 1 0 0  0 0 1 0
// instance scene: triangles 77 3 2  0 -2 0 10  2 0 0 20  0 0 2 30
// needs: VK_KHR_ray_tracing_pipeline
// flags: -T lib_6_5 -fspv-target-env=vulkan1.2
// dispatch: 1 2 3
#include "output.hlsli"
RaytracingAccelerationStructure scene;
static const RayDesc kRay = {float3(9, 20.5, 30), 0.5, float3(0, 0, 1), 100};
struct Payload { float unused; };

[shader("raygeneration")]
void launch() {
  Payload payload = {0};
  if (all(DispatchRaysIndex() == uint3(0, 1, 2))) TraceRay(scene, RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, 0, 0, kRay, payload);
}

[shader("closesthit")]
void hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  // expect output: 0 1 2
  put(DispatchRaysIndex());
  // expect output: 1 2 3
  put(DispatchRaysDimensions());
  // expect output: 9 20.5 30
  put(WorldRayOrigin());
  // expect output: 0 0 1
  put(WorldRayDirection());
  // expect output: 0.25 0.5 0
  put(ObjectRayOrigin());
  // expect output: 0 0 0.5
  put(ObjectRayDirection());
  // expect output: 0.5
  put(RayTMin());
  // expect output: 10
  put(RayTCurrent());
  // expect output: 1
  put(RayFlags());
  // expect output: 1
  put(InstanceIndex());
  // expect output: 77
  put(InstanceID());
  // expect output: 2
  put(GeometryIndex());
  // expect output: 1
  put(PrimitiveIndex());
  // expect output: 0 -2 0 10  2 0 0 20  0 0 2 30
  put(ObjectToWorld());
  // expect output: 0 -2 0 10  2 0 0 20  0 0 2 30
  put(ObjectToWorld3x4());
  // expect output: 0 2 0  -2 0 0  0 0 2  10 20 30
  put(ObjectToWorld4x3());
  // expect output: 0 0.5 0 -10  -0.5 0 0 5  0 0 0.5 -15
  put(WorldToObject());
  // expect output: 0 0.5 0 -10  -0.5 0 0 5  0 0 0.5 -15
  put(WorldToObject3x4());
  // expect output: 0 -0.5 0  0.5 0 0  0 0 0.5  -10 5 -15
  put(WorldToObject4x3());
  // expect output: 1
  put(HitKind() == HIT_KIND_TRIANGLE_BACK_FACE);
  // expect output: 0.25 0.5
  put(attributes.barycentrics);
}
