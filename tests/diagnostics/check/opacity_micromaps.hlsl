// flags: -T cs_6_5 -D QUERY=0,1
// flags: -T cs_6_9 -D QUERY=RAY_FLAG_FORCE_OMM_2_STATE
// flags: -T cs_6_9 -D QUERY=0
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
  RayQuery<QUERY> query;
  query.TraceRayInline(scene, RAY_FLAG_FORCE_OMM_2_STATE, 255, (RayDesc)1);
}
// ---- expected ----
// with -T cs_6_5 -D QUERY=0,1
// opacity_micromaps.hlsl:8:3: error: a RayQuery's second argument needs shader model 6.9 [-Whlsl-rayquery-flags]
//     8 |   RayQuery<QUERY> query;
//       |   ^~~~~~~~
// with -T cs_6_9 -D QUERY=RAY_FLAG_FORCE_OMM_2_STATE
// opacity_micromaps.hlsl:8:3: error: RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS [-Whlsl-rayquery-flags]
//     8 |   RayQuery<QUERY> query;
//       |   ^~~~~~~~
// with -T cs_6_9 -D QUERY=0
// opacity_micromaps.hlsl:9:9: error: RAY_FLAG_FORCE_OMM_2_STATE needs a RayQuery with RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS [-Whlsl-rayquery-flags]
//     9 |   query.TraceRayInline(scene, RAY_FLAG_FORCE_OMM_2_STATE, 255, (RayDesc)1);
//       |         ^~~~~~~~~~~~~~
