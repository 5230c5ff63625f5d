// flags: -T lib_6_3 -fspv-target-env=vulkan1.2
// has: OpEntryPoint RayGeneration* %generate "generate"
// has: OpEntryPoint Intersection* %intersect "intersect"
// has: OpEntryPoint AnyHit* %any_hit "any_hit"
// has: OpEntryPoint ClosestHit* %closest_hit "closest_hit"
// has: OpEntryPoint Miss* %miss "miss"
// has: OpEntryPoint Callable* %callable "callable"
// has: OpTraceRayKHR
// has: OpExecuteCallableKHR
// has: OpIgnoreIntersectionKHR
// has: OpVariable %* ShaderRecordBuffer*
// lacks: OpCapability RayQueryKHR
// flags: -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing
// has: OpTraceNV
// has: OpIgnoreIntersectionNV
// has: BuiltIn HitTNV
struct Payload { float3 colour; };
struct Attributes { float2 weights; };
struct Record { float3 tint; };
RaytracingAccelerationStructure scene;
RWTexture2D<float4> image;
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

[shader("raygeneration")]
void generate() {
  RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 100};
  Payload payload = (Payload)0;
  TraceRay(scene, 0, 0xFF, 0, 1, 0, ray, payload);
  image[DispatchRaysIndex().xy] = float4(payload.colour, 1);
}

[shader("intersection")]
void intersect() {
  Attributes attributes = {ObjectRayOrigin().xy};
  ReportHit(RayTMin(), 0, attributes);
}

[shader("anyhit")]
void any_hit(inout Payload payload, Attributes attributes) {
  if (attributes.weights.x < 0.5) IgnoreHit();
}

[shader("closesthit")]
void closest_hit(inout Payload payload, Attributes attributes) {
  payload.colour = record.tint * RayTCurrent();
  CallShader(0, payload);
}

[shader("miss")]
void miss(inout Payload payload) { payload.colour = WorldRayDirection(); }

[shader("callable")]
void callable(inout Payload payload) { payload.colour *= 2; }
