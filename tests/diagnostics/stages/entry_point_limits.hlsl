// flags: -T lib_6_5 -fspv-target-env=vulkan1.3 -D HITS
// flags: -T lib_6_5 -fspv-target-env=vulkan1.3 -D PUSHES
// flags: -T lib_6_5 -fspv-target-env=vulkan1.3 -D PAYLOADS
// flags: -T lib_6_5 -fspv-target-env=vulkan1.3 -D COUNTS
// flags: -T cs_5_0 -D THREADS
// flags: -T lib_6_5 -fspv-target-env=universal1.5 -D ORDERED
struct A { float a; };
struct B { uint b; };
#if defined(HITS)
[shader("intersection")] void main() {
  ReportHit(1, 0, (A)0);
  ReportHit(2, 0, (B)0);
}
#elif defined(PUSHES)
[[vk::push_constant]] A first;
[[vk::push_constant]] B second;
[shader("pixel")] float one() : SV_Target { return first.a; }
[shader("pixel")] float both() : SV_Target { return first.a + second.b; }
#elif defined(PAYLOADS)
groupshared A a;
groupshared B b;
[shader("amplification")] [numthreads(1, 1, 1)] void main(uint group : SV_GroupID) {
  if (group) DispatchMesh(1, 1, 1, a);
  else DispatchMesh(1, 1, 1, b);
}
#elif defined(COUNTS)
struct Vertex { float4 position : SV_Position; };
[shader("mesh")] [outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 faces[1]) { SetMeshOutputCounts(4, 2); }
#elif defined(THREADS)
[shader("compute")] [numthreads(2048, 2048, 1024)] void main() {}
#else
RasterizerOrderedBuffer<float> ordered;
export void blend() { ordered[0] += 1; }
#endif
// ---- expected ----
// with -T lib_6_5 -fspv-target-env=vulkan1.3 -D HITS
// entry_point_limits.hlsl:12:3: error: in Vulkan an entry point can report only one type of hit attributes
//    12 |   ReportHit(2, 0, (B)0);
//       |   ^~~~~~~~~
// entry_point_limits.hlsl:11:3: note: the other is here
//    11 |   ReportHit(1, 0, (A)0);
//       |   ^~~~~~~~~
// with -T lib_6_5 -fspv-target-env=vulkan1.3 -D PUSHES
// entry_point_limits.hlsl:16:25: error: in Vulkan an entry point can use only one block of push constants
//    16 | [[vk::push_constant]] B second;
//       |                         ^~~~~~
// entry_point_limits.hlsl:15:25: note: the other is here
//    15 | [[vk::push_constant]] A first;
//       |                         ^~~~~
// with -T lib_6_5 -fspv-target-env=vulkan1.3 -D PAYLOADS
// entry_point_limits.hlsl:24:8: error: every DispatchMesh of a shader must have the same type of payload
//    24 |   else DispatchMesh(1, 1, 1, b);
//       |        ^~~~~~~~~~~~
// with -T lib_6_5 -fspv-target-env=vulkan1.3 -D COUNTS
// entry_point_limits.hlsl:29:73: error: this sets 4 vertices, but the shader's array holds 3
//    29 | void main(out vertices Vertex corners[3], out indices uint3 faces[1]) { SetMeshOutputCounts(4, 2); }
//       |                                                                         ^~~~~~~~~~~~~~~~~~~
// entry_point_limits.hlsl:29:73: error: this sets 2 primitives, but the shader's array holds 1
//    29 | void main(out vertices Vertex corners[3], out indices uint3 faces[1]) { SetMeshOutputCounts(4, 2); }
//       |                                                                         ^~~~~~~~~~~~~~~~~~~
// with -T cs_5_0 -D THREADS
// entry_point_limits.hlsl:31:22: error: a group of 2048 by 2048 by 1024 has more threads than a 32-bit index can count
//    31 | [shader("compute")] [numthreads(2048, 2048, 1024)] void main() {}
//       |                      ^~~~~~~~~~
// with -T lib_6_5 -fspv-target-env=universal1.5 -D ORDERED
// entry_point_limits.hlsl:34:34: error: an exported function cannot use a rasterizer-ordered view, since only the entry point can hold Vulkan's interlock
//    34 | export void blend() { ordered[0] += 1; }
//       |                                  ^~
