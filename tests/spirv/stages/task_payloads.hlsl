// Each amplification shader has one task payload of its own, and other entry points keep their groupshared memory.
// flags: -T lib_6_5 -fspv-target-env=vulkan1.3
// has 4: OpVariable * TaskPayloadWorkgroupEXT
// has 2: OpVariable * Workgroup
struct Payload {
  uint count;
};
groupshared Payload near, far;
RWStructuredBuffer<uint> output;

[noinline] void launch() { DispatchMesh(far.count, 1, 1, near); }
[noinline] void clear() { far.count = 0; }

[shader("amplification")] [numthreads(1, 1, 1)]
void in_place() {
  near.count = far.count = 1;
  launch();
}
[shader("amplification")] [numthreads(1, 1, 1)]
void either(uint group : SV_GroupID) {
  near.count = 1;
  far.count = 2;
  if (group & 1) DispatchMesh(1, 1, 1, near); else DispatchMesh(2, 1, 1, far);
}
[shader("amplification")] [numthreads(1, 1, 1)]
void shared_with_callee() {
  clear();
  DispatchMesh(1, 1, 1, far);
}
[shader("amplification")] [numthreads(1, 1, 1)]
void local(uint group : SV_GroupID) {
  Payload payload = {group};
  DispatchMesh(1, 1, 1, payload);
}
[shader("compute")] [numthreads(1, 1, 1)]
void compute() { output[0] = near.count; }
