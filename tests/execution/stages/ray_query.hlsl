// needs: VK_KHR_ray_query
// flags: -T cs_6_5 -fspv-target-env=vulkan1.2
// data scene: 0 0 5  1 0 5  0 1 5
// dispatch: 2
// expect distances: 5 -1
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> distances;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  RayDesc ray = {float3(0.25 + id, 0.25, 0), 0, float3(0, 0, 1), 100};
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(scene, 0, 0xFF, ray);
  while (query.Proceed()) {
  }
  distances[id] = query.CommittedStatus() == COMMITTED_TRIANGLE_HIT ? query.CommittedRayT() : -1;
}
