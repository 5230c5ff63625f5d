// flags: -T lib_6_5 -fspv-target-env=vulkan1.2 -D FIXED=0 -D TRACED=flags
// lacks: RayTraversalPrimitiveCullingKHR
// flags: -T lib_6_5 -fspv-target-env=vulkan1.2 -D FIXED=RAY_FLAG_SKIP_TRIANGLES -D TRACED=0
// has: OpCapability RayTraversalPrimitiveCullingKHR
// flags: -T lib_6_5 -fspv-target-env=vulkan1.2 -O0 -D FIXED=0 -D TRACED=flags?RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES:0
// has: OpCapability RayTraversalPrimitiveCullingKHR
RaytracingAccelerationStructure scene;
uint flags;
RayDesc ray;
struct Payload {
  float distance;
};

[shader("raygeneration")]
void main() {
  RayQuery<FIXED> query;
  query.TraceRayInline(scene, flags, 0xFF, ray);
  Payload payload = {0};
  TraceRay(scene, TRACED, 0xFF, 0, 0, 0, ray, payload);
}
