// Two triangles lie at z = 5 and z = 2. The first ray meets both, the second only the far one, and the third neither.
// needs: VK_KHR_ray_query
// flags: -T cs_6_5 -fspv-target-env=vulkan1.2
// data scene: 0 0 5  4 0 5  0 4 5   0 0 2  1 0 2  0 1 2
// dispatch: 3
// expect hits: 2 1  5 0  -1 -1
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float2> hits;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  const RayDesc ray = {float3(0.25 + 2 * id, 0.25, 0), 0, float3(0, 0, 1), 100};
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, ray);
  while (query.Proceed()) {
  }
  hits[id] = -1;
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
    hits[id] = float2(query.CommittedRayT(), query.CommittedPrimitiveIndex());
  }
}
