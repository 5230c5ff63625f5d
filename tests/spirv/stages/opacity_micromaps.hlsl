// flags: -T cs_6_9 -fspv-target-env=vulkan1.2 -D FLAGS=RAY_FLAG_FORCE_OMM_2_STATE
// has: OpCapability RayTracingOpacityMicromapEXT
// has: OpExtension "SPV_EXT_opacity_micromap"
// has: OpRayQueryInitializeKHR * %uint_1025
// flags: -T cs_6_9 -fspv-target-env=vulkan1.2 -D FLAGS=0
// lacks: OpCapability RayTracingOpacityMicromapEXT
// has: OpRayQueryInitializeKHR * %uint_1 %uint_255
RaytracingAccelerationStructure scene;

[numthreads(1, 1, 1)]
void main() {
  RayQuery<RAY_FLAG_FORCE_OPAQUE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
  query.TraceRayInline(scene, FLAGS, 255, (RayDesc)1);
}
