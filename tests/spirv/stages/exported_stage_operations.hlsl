// An exported function declares the capabilities that no entry point brings.
// flags: -T lib_6_6 -fspv-target-env=vulkan1.2
// has: OpCapability RayTracingKHR
// has: OpCapability MeshShadingEXT
export uint pixel() { return DispatchRaysIndex().x; }
export void ignore() { IgnoreHit(); }
export void nothing() { SetMeshOutputCounts(0, 0); }
