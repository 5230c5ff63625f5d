// flags: -T ps_6_5 -fspv-target-env=vulkan1.2
RaytracingAccelerationStructure scene;
float main(RayDesc ray : RAY, bool is_near : NEAR) : SV_Target {
  RayQuery<0> near, chosen;
  near.TraceRayInline(scene, 0, 1, ray);
  chosen.TraceRayInline(scene, 0, 2, ray);
  if (is_near) chosen = near;
  return chosen.Proceed();
}
// ---- expected ----
// chosen_query.hlsl:7:23: error: Vulkan cannot copy a RayQuery, so which one a variable names must not be decided at run time
//     7 |   if (is_near) chosen = near;
//       |                       ^
