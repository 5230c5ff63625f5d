// flags: -T as_6_5
// flags: -T as_6_5 -fspv-target-env=vulkan1.2
struct Culling { bool2 visible[4]; };
struct Payload { uint count; Culling culling; };
groupshared Payload payload;
[numthreads(1, 1, 1)]
void main() { DispatchMesh(1, 1, 1, payload); }
// ---- expected ----
// with -T as_6_5
// bool_in_nv_payload.hlsl:4:38: error: under SPV_NV_mesh_shader a payload cannot hold a bool; use a uint, or -fspv-target-env=vulkan1.2
//     4 | struct Payload { uint count; Culling culling; };
//       |                                      ^~~~~~~
// with -T as_6_5 -fspv-target-env=vulkan1.2
// compiles
