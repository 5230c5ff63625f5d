// The ray misses instance 0. Instance 1 doubles the object, turns it a quarter about z and moves it by (10, 20, 30).
// In the object, the ray starts at (0.25, 0.5, 0) and meets triangle 1, at z = 5.
// data scene: 5 0 5  6 0 5  5 1 6  0 0 5  1 0 5  0 1 5
// instance scene: triangles 70 0 0  1 0 0 -100  0 1 0 0  0 0 1 0
// instance scene: triangles 77 3 2  0 -2 0 10  2 0 0 20  0 0 2 30
// needs: VK_KHR_ray_query
// flags: -T cs_6_5 -fspv-target-env=vulkan1.2
#include "output.hlsli"
RaytracingAccelerationStructure scene;
static const RayDesc kRay = {float3(9, 20.5, 30), 0.5, float3(0, 0, 1), 100};

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_FORCE_NON_OPAQUE> query;
  query.TraceRayInline(scene, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 0xFF, kRay);
  // expect output: 10
  put(query.RayFlags());
  // expect output: 0.5
  put(query.RayTMin());
  // expect output: 9 20.5 30
  put(query.WorldRayOrigin());
  // expect output: 0 0 1
  put(query.WorldRayDirection());

  // expect output: 1
  put(query.Proceed());
  // expect output: 1
  put(query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE);
  // expect output: 1
  put(query.CommittedStatus() == COMMITTED_NOTHING);
  // expect output: 10
  put(query.CandidateTriangleRayT());
  // expect output: 77
  put(query.CandidateInstanceID());
  // expect output: 1
  put(query.CandidateInstanceIndex());
  // expect output: 3
  put(query.CandidateInstanceContributionToHitGroupIndex());
  // expect output: 2
  put(query.CandidateGeometryIndex());
  // expect output: 1
  put(query.CandidatePrimitiveIndex());
  // expect output: 0.25 0.5
  put(query.CandidateTriangleBarycentrics());
  // expect output: 0
  put(query.CandidateTriangleFrontFace());
  // expect output: 0.25 0.5 0
  put(query.CandidateObjectRayOrigin());
  // expect output: 0 0 0.5
  put(query.CandidateObjectRayDirection());
  // expect output: 0 -2 0 10  2 0 0 20  0 0 2 30
  put(query.CandidateObjectToWorld3x4());
  // expect output: 0 2 0  -2 0 0  0 0 2  10 20 30
  put(query.CandidateObjectToWorld4x3());
  // expect output: 0 0.5 0 -10  -0.5 0 0 5  0 0 0.5 -15
  put(query.CandidateWorldToObject3x4());
  // expect output: 0 -0.5 0  0.5 0 0  0 0 0.5  -10 5 -15
  put(query.CandidateWorldToObject4x3());

  query.CommitNonOpaqueTriangleHit();
  // expect output: 0
  put(query.Proceed());
  // expect output: 1
  put(query.CommittedStatus() == COMMITTED_TRIANGLE_HIT);
  // expect output: 10
  put(query.CommittedRayT());
  // expect output: 77
  put(query.CommittedInstanceID());
  // expect output: 1
  put(query.CommittedInstanceIndex());
  // expect output: 3
  put(query.CommittedInstanceContributionToHitGroupIndex());
  // expect output: 2
  put(query.CommittedGeometryIndex());
  // expect output: 1
  put(query.CommittedPrimitiveIndex());
  // expect output: 0.25 0.5
  put(query.CommittedTriangleBarycentrics());
  // expect output: 0
  put(query.CommittedTriangleFrontFace());
  // expect output: 0.25 0.5 0
  put(query.CommittedObjectRayOrigin());
  // expect output: 0 0 0.5
  put(query.CommittedObjectRayDirection());
  // expect output: 0 -2 0 10  2 0 0 20  0 0 2 30
  put(query.CommittedObjectToWorld3x4());
  // expect output: 0 2 0  -2 0 0  0 0 2  10 20 30
  put(query.CommittedObjectToWorld4x3());
  // expect output: 0 0.5 0 -10  -0.5 0 0 5  0 0 0.5 -15
  put(query.CommittedWorldToObject3x4());
  // expect output: 0 -0.5 0  0.5 0 0  0 0 0.5  -10 5 -15
  put(query.CommittedWorldToObject4x3());
}
