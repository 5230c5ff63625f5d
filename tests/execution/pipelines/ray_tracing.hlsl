// Both rays enter one box, whose shader reports a hit at 8 and another at 6. Ray 0 ignores both, and so misses. Ray 1
// accepts the first and ends the search. What the any-hit shader wrote to the payload stays in either case.
// needs: VK_KHR_ray_tracing_pipeline
// flags: -T lib_6_5 -fspv-target-env=vulkan1.2
// data scene: 0 0 5  1 0 5  0 1 9
// instance scene: boxes 0 0 0  1 0 0 0  0 1 0 0  0 0 1 0
// dispatch: 2
// expect results: -2 0 0 2  16 5 0.25 1
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> results;
struct Payload { float distance, kind, roughness, visits; };
struct Surface { float roughness; };
struct Number { float value; };

[shader("raygeneration")]
void launch() {
  const RayDesc ray = {float3(0.5, 0.5, 0), 0, float3(0, 0, 1), 100};
  Payload payload = (Payload)0;
  TraceRay(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xFF, 0, 0, 0, ray, payload);
  Number number = {payload.distance};
  CallShader(0, number);
  results[DispatchRaysIndex().x] = float4(number.value, payload.kind, payload.roughness, payload.visits);
}

[shader("intersection")]
void intersect() {
  const Surface far = {0.25}, near = {0.75};
  ReportHit(8, 5, far);
  ReportHit(6, 7, near);
}

[shader("anyhit")]
void filter(inout Payload payload, Surface surface) {
  payload.visits += 1;
  if (DispatchRaysIndex().x == 0) IgnoreHit();
  AcceptHitAndEndSearch();
}

[shader("closesthit")]
void hit(inout Payload payload, Surface surface) {
  payload.distance = RayTCurrent();
  payload.kind = HitKind();
  payload.roughness = surface.roughness;
}

[shader("miss")]
void miss(inout Payload payload) { payload.distance = -1; }

[shader("callable")]
void twice(inout Number number) { number.value *= 2; }
