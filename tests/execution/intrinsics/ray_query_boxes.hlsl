// The ray passes through two boxes.
// data scene: 0 0 5  1 0 5  0 1 6  0 0 7  1 0 7  0 1 8
// instance scene: boxes 0 0 0  1 0 0 0  0 1 0 0  0 0 1 0
// needs: VK_KHR_ray_query
// flags: -T cs_6_5 -fspv-target-env=vulkan1.2
#include "output.hlsli"
RaytracingAccelerationStructure scene;
static const RayDesc kRay = {float3(0.5, 0.5, 0), 0, float3(0, 0, 1), 100};

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, RAY_FLAG_NONE, 0xFF, kRay);
  // expect output: 1
  put(query.Proceed());
  // expect output: 1
  put(query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE);
  // expect output: 0
  put(query.CandidateProceduralPrimitiveNonOpaque());
  query.CommitProceduralPrimitiveHit(9);
  query.Abort();
  // expect output: 0
  put(query.Proceed());
  // expect output: 1
  put(query.CommittedStatus() == COMMITTED_PROCEDURAL_PRIMITIVE_HIT);
  // expect output: 9
  put(query.CommittedRayT());

  query.TraceRayInline(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xFF, kRay);
  // expect output: 1
  put(query.Proceed());
  // expect output: 1
  put(query.CandidateProceduralPrimitiveNonOpaque());
  // expect output: 1
  put(query.Proceed());
}
