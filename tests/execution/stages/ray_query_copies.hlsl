// A copy of a RayQuery is another name for it, as in Direct3D.
// needs: VK_KHR_ray_query
// flags: -T cs_6_5 -fspv-target-env=vulkan1.2
// data scene: 0 0 5  1 0 5  0 1 5
// expect distances: 5 4 3 2 1 5
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float> distances;

typedef RayQuery<RAY_FLAG_FORCE_OPAQUE> Query;
struct Probe { Query query; float bias; };

Query trace_from(float z) {
  RayDesc ray = {float3(0.25, 0.25, z), 0, float3(0, 0, 1), 100};
  Query query;
  query.TraceRayInline(scene, 0, 0xFF, ray);
  for (uint step = 0; step < 8; ++step) {
    if (!query.Proceed()) return query;
  }
  return query;
}

Probe make_probe(float z) {
  Probe probe;
  probe.query = trace_from(z);
  probe.bias = 1;
  return probe;
}

float measure(Probe probe) { return probe.query.CommittedRayT() + probe.bias; }

[numthreads(1, 1, 1)]
void main() {
  Query first = trace_from(0);
  Query second = first;
  first = trace_from(1);
  distances[0] = second.CommittedRayT();
  distances[1] = first.CommittedRayT();
  distances[2] = measure(make_probe(3));

  Query several[2];
  for (uint i = 0; i < 2; ++i) {
    Query one = several[i];
    RayDesc ray = {float3(0.25, 0.25, 3 + i), 0, float3(0, 0, 1), 100};
    one.TraceRayInline(scene, 0, 0xFF, ray);
    one.Proceed();
    distances[3 + i] = several[i].CommittedRayT();
  }

  Query fresh = RayQuery<RAY_FLAG_FORCE_OPAQUE>();
  RayDesc ray = {float3(0.25, 0.25, 0), 0, float3(0, 0, 1), 100};
  fresh.TraceRayInline(scene, 0, 0xFF, ray);
  fresh.Proceed();
  distances[5] = fresh.CommittedRayT();
}
